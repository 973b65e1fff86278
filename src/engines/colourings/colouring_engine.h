// Colourings by SAT. What is learnt of each problem is kept, so a question always gets the same witness.
#pragma once

#include <map>
#include <optional>

#include "proof/proof_file.h"
#include "rules/colouring.h"
#include "sat/drat.h"

namespace quod {

class ColouringEngine {
 public:
  /// The fewest one-coloured sets is at least `least`, and at most the number in `best`.
  struct Bounds {
    std::size_t least = 0;
    std::optional<Colouring> best;
    std::size_t most = 0;
    /// Of the clauses that allow `least` - 1, if evidence is kept.
    std::optional<Drat> refutation;
  };

  explicit ColouringEngine(Budget& budget) : budget_(budget) {}

  std::optional<Colouring> proper_colouring(const ColouringProblem& problem);
  Colouring best_colouring(const ColouringProblem& problem);

  void write_evidence(ProofWriter& proof) const;
  /// Returns how many there are.
  std::size_t export_refutations(const std::string& folder) const;

 private:
  Bounds& bounds_of(const ColouringProblem& problem);
  /// Moves one of the bounds past `allowed`.
  void attempt(const ColouringProblem& problem, std::size_t allowed, Bounds& bounds);

  Budget& budget_;
  std::map<ColouringProblem, Bounds> known_;
  std::vector<const std::pair<const ColouringProblem, Bounds>*> in_order_;
};

}  // namespace quod
