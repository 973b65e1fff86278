// Colourings, and choices of cells. What is learnt of each problem is kept, so a question always gets the same witness.
#pragma once

#include <map>
#include <optional>

#include "engines/colourings/portfolio.h"
#include "proof/proof_file.h"

namespace quod {

class ColouringEngine {
 public:
  explicit ColouringEngine(Budget& budget) : budget_(budget), crew_(budget.threads()) {}

  std::optional<Colouring> proper_colouring(const ColouringProblem& problem);
  Colouring best_colouring(const ColouringProblem& problem);
  Integer count_colourings(const ColouringProblem& problem);
  CellList largest_free(const SetSystem& system);

  std::optional<Colouring> best_so_far(const ColouringProblem& problem) { return bounds_of(problem).best; }
  CellList best_so_far(const SetSystem& system) { return choices_[system].best; }

  void write_evidence(ProofWriter& proof) const;
  /// Returns how many there are.
  std::size_t export_refutations(const std::string& folder) const;

 private:
  struct Choice {
    CellList best;
    bool largest = false;
  };

  ColouringBounds& bounds_of(const ColouringProblem& problem);
  const ColouringBounds& narrow(const ColouringProblem& problem, void (Portfolio::*how)());

  Budget& budget_;
  Crew crew_;
  std::map<ColouringProblem, ColouringBounds> known_;
  std::vector<const std::pair<const ColouringProblem, ColouringBounds>*> in_order_;
  std::map<ColouringProblem, Integer> counts_;
  std::map<SetSystem, Choice> choices_;
  /// The evidence for the counts and choices.
  std::vector<evidence::Record> records_;
};

}  // namespace quod
