#include "sat/sat_solver.h"

#include <algorithm>
#include <atomic>
#include <cadical.hpp>
#include <exception>

namespace quod {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;
constexpr std::size_t kLongestRound = 20'000;

std::vector<int> negated(std::vector<int> literals) {
  for (int& literal : literals) literal = -literal;
  return literals;
}

}  // namespace

class SatSolver::Worker final : private CaDiCaL::Terminator {
 public:
  Worker(const Cnf& cnf, const Settings& settings, Budget& budget) : variables_(cnf.variables) {
    solver_->set("quiet", 1);
    solver_->set("factor", 0);  // Later versions would otherwise invent variables.
    if (settings.keeps_record) solver_->trace_proof(record.emplace().file(), "proof");
    budget.reserve(static_cast<std::size_t>(cnf.variables) * 200);
    for (const int literal : cnf.literals) {
      budget.tick();
      solver_->add(literal);
    }
    for (const int variable : settings.cube_variables) solver_->freeze(variable);
  }

  /// `should_stop` may throw.
  SatResult solve(const std::vector<int>& assumptions, std::size_t conflicts, FunctionRef<bool()> should_stop) {
    for (const int literal : assumptions) solver_->assume(literal);
    solver_->limit("conflicts", static_cast<int>(std::min<std::size_t>(conflicts, 1 << 30)));
    should_stop_ = &should_stop;
    solver_->connect_terminator(this);
    const int result = solver_->solve();
    solver_->disconnect_terminator();
    if (limit_) std::rethrow_exception(limit_);
    if (result == kSatisfiable) return SatResult::Satisfiable;
    if (result != kUnsatisfiable) return SatResult::Open;
    if (record) record->add_lemma(negated(assumptions));
    return SatResult::Unsatisfiable;
  }

  std::vector<bool> model() {
    std::vector<bool> values(static_cast<std::size_t>(variables_) + 1);
    for (int variable = 1; variable <= solver_->vars(); ++variable)
      values[static_cast<std::size_t>(variable)] = solver_->val(variable) > 0;
    return values;
  }

  Drat finish() {
    solver_.reset();
    return std::move(record).value();
  }

  std::optional<Drat> record;
  std::optional<std::size_t> cube_in_hand;
  bool satisfied = false;

 private:
  /// An exception must not pass through CaDiCaL, so a limit is kept until it has returned.
  bool terminate() override try { return (*should_stop_)(); } catch (...) {
    limit_ = std::current_exception();
    return true;
  }

  int variables_;
  std::unique_ptr<CaDiCaL::Solver> solver_ = std::make_unique<CaDiCaL::Solver>();
  const FunctionRef<bool()>* should_stop_ = nullptr;
  std::exception_ptr limit_;
};

SatSolver::SatSolver(Cnf cnf, Settings settings, Budget& budget, Crew& crew)
    : cnf_(std::move(cnf)), settings_(std::move(settings)), budget_(budget), crew_(crew) {
  if (crew.size() == 1) settings_.cube_variables.clear();
  workers_.push_back(std::make_unique<Worker>(cnf_, settings_, budget_));
}

SatSolver::~SatSolver() = default;

std::vector<int> SatSolver::cube(std::size_t number, std::size_t depth) const {
  std::vector<int> literals(depth);
  for (std::size_t i = 0; i < depth; ++i)
    literals[i] = settings_.cube_variables[i] * (((number >> (depth - 1 - i)) & 1) != 0 ? 1 : -1);
  return literals;
}

SatResult SatSolver::work(std::size_t conflicts) {
  if (!settings_.cube_variables.empty() && conflicts_ >= settings_.conflicts_before_cubes)
    return work_on_cubes(conflicts);
  conflicts_ += conflicts;
  const SatResult result = workers_[0]->solve({}, conflicts, [this] {
    budget_.poll();
    return false;
  });
  if (result == SatResult::Satisfiable) model_ = workers_[0]->model();
  return result;
}

// A round ends for everyone as soon as one solver has used up its conflicts, or has found a model.
SatResult SatSolver::work_on_cubes(std::size_t conflicts) {
  const std::size_t depth = settings_.cube_variables.size();
  const std::size_t cubes = std::size_t{1} << depth;
  // The thread that watches the budget may run out of cubes, and must not be left waiting for long.
  conflicts = std::min(conflicts, kLongestRound);
  while (workers_.size() < std::min(crew_.size(), cubes))
    workers_.push_back(std::make_unique<Worker>(cnf_, settings_, budget_));
  std::atomic<std::size_t> next = next_cube_;
  std::atomic<bool> over = false;
  crew_.run(workers_.size(), workers_.size(), [&](std::size_t job, std::size_t thread) {
    Worker& worker = *workers_[job];
    const auto should_stop = [&] {
      if (thread == 0) budget_.poll();
      return over || crew_.has_failed();
    };
    while (!should_stop()) {
      if (!worker.cube_in_hand) {
        const std::size_t number = next++;
        if (number >= cubes) break;
        worker.cube_in_hand = number;
      }
      const SatResult result = worker.solve(cube(*worker.cube_in_hand, depth), conflicts, should_stop);
      worker.satisfied = result == SatResult::Satisfiable;
      if (result == SatResult::Unsatisfiable) worker.cube_in_hand.reset();
      if (result != SatResult::Unsatisfiable) over = true;
    }
  });
  next_cube_ = next;
  for (const std::unique_ptr<Worker>& worker : workers_) {
    if (!worker->satisfied) continue;
    model_ = worker->model();
    return SatResult::Satisfiable;
  }
  const bool busy = std::ranges::any_of(workers_, [](const auto& worker) { return worker->cube_in_hand.has_value(); });
  return busy || next_cube_ < cubes ? SatResult::Open : SatResult::Unsatisfiable;
}

Drat SatSolver::take_record() {
  Drat record = workers_[0]->finish();
  for (std::size_t i = 1; i < workers_.size(); ++i) record.append(workers_[i]->finish(), budget_);
  // Each half-made cube is refuted by its two halves.
  for (std::size_t depth = next_cube_ > 0 ? settings_.cube_variables.size() : 0; depth-- > 0;) {
    for (std::size_t number = 0; number < std::size_t{1} << depth; ++number)
      record.add_lemma(negated(cube(number, depth)));
  }
  record.finish();
  return record;
}

}  // namespace quod
