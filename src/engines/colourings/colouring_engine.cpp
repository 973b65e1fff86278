#include "engines/colourings/colouring_engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "sat/sat_solver.h"

namespace quod {

ColouringEngine::Bounds& ColouringEngine::bounds_of(const ColouringProblem& problem) {
  const auto [entry, fresh] = known_.try_emplace(problem);
  if (fresh) in_order_.push_back(&*entry);
  return entry->second;
}

void ColouringEngine::attempt(const ColouringProblem& problem, std::size_t allowed, Bounds& bounds) {
  const Budget::Activity activity(budget_, [&] {
    const std::string task =
        fmt::format("colouring {} with {}", counted(problem.cells, "cell"), counted(problem.sets.size(), "set"));
    if (bounds.best)
      return fmt::format("{}, of which the fewest in one colour is in {}..{}", task, bounds.least, bounds.most);
    return bounds.least == 0 ? task : fmt::format("{}, of which at least {} must be in one colour", task, bounds.least);
  });
  std::optional<Drat> record;
  if (budget_.keeps_evidence()) record.emplace();
  const std::optional<std::vector<bool>> model = satisfy(colouring_clauses(problem, allowed, budget_), record, budget_);
  if (!model) {
    if (record) record->finish();
    bounds.refutation = std::move(record);
    bounds.least = allowed + 1;
    return;
  }
  const Colouring colouring = colouring_in(*model, problem);
  bounds.most = monochrome_sets(colouring, problem).size();
  if (!fits(colouring, problem) || bounds.most > allowed)
    throw std::logic_error("the SAT solver's colouring is not valid");
  bounds.best = colouring;
}

std::optional<Colouring> ColouringEngine::proper_colouring(const ColouringProblem& problem) {
  Bounds& bounds = bounds_of(problem);
  if (bounds.least == 0 && !bounds.best) attempt(problem, 0, bounds);
  return bounds.least == 0 ? bounds.best : std::nullopt;
}

// Refutations get dearer as the allowance nears the optimum, so it doubles until a colouring appears, and then
// falls by one at a time.
Colouring ColouringEngine::best_colouring(const ColouringProblem& problem) {
  Bounds& bounds = bounds_of(problem);
  while (!bounds.best) attempt(problem, bounds.least < 2 ? bounds.least : 2 * (bounds.least - 1), bounds);
  while (bounds.most > bounds.least) attempt(problem, bounds.most - 1, bounds);
  return bounds.best.value_or(Colouring{});
}

}  // namespace quod
