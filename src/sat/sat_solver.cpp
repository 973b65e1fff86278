#include "sat/sat_solver.h"

#include <cadical.hpp>
#include <exception>

namespace quod {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

/// An exception must not pass through CaDiCaL, so a limit is kept until it has returned.
class BudgetWatch final : public CaDiCaL::Terminator {
 public:
  explicit BudgetWatch(Budget& budget) : budget_(budget) {}

  bool terminate() override {
    try {
      budget_.poll();
    } catch (...) {
      limit = std::current_exception();
    }
    return limit != nullptr;
  }

  std::exception_ptr limit;

 private:
  Budget& budget_;
};

}  // namespace

std::optional<std::vector<bool>> satisfy(const Cnf& cnf, const std::optional<Drat>& record, Budget& budget) {
  BudgetWatch watch(budget);
  CaDiCaL::Solver solver;
  solver.set("quiet", 1);
  solver.set("factor", 0);  // Later versions would otherwise invent variables.
  if (record) solver.trace_proof(record->file(), "proof");
  budget.reserve(static_cast<std::size_t>(cnf.variables) * 200);
  for (const int literal : cnf.literals) {
    budget.tick();
    solver.add(literal);
  }
  solver.connect_terminator(&watch);
  const int result = solver.solve();
  solver.disconnect_terminator();
  if (result == kUnsatisfiable) return std::nullopt;
  if (result != kSatisfiable && watch.limit) std::rethrow_exception(watch.limit);
  if (result != kSatisfiable) budget.stop(Limit::Method, "the SAT solver gave up");
  std::vector<bool> model(static_cast<std::size_t>(cnf.variables) + 1);
  for (int variable = 1; variable <= solver.vars(); ++variable)
    model[static_cast<std::size_t>(variable)] = solver.val(variable) > 0;
  return model;
}

}  // namespace quod
