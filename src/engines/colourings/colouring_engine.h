// Colourings by SAT. What is learnt of each problem is kept, so a question always gets the same witness.
#pragma once

#include <map>
#include <optional>

#include "rules/colouring.h"

namespace quod {

class ColouringEngine {
 public:
  /// The fewest one-coloured sets is at least `least`, and at most the number in `best`.
  struct Bounds {
    std::size_t least = 0;
    std::optional<Colouring> best;
    std::size_t most = 0;
  };

  explicit ColouringEngine(Budget& budget) : budget_(budget) {}

  std::optional<Colouring> proper_colouring(const ColouringProblem& problem);
  Colouring best_colouring(const ColouringProblem& problem);

 private:
  /// Moves one of the bounds past `allowed`.
  void attempt(const ColouringProblem& problem, std::size_t allowed, Bounds& bounds);

  Budget& budget_;
  std::map<ColouringProblem, Bounds> known_;
};

}  // namespace quod
