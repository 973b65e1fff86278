// Claiming games. Each game keeps its symmetries and its table from one contest to the next.
#pragma once

#include <map>
#include <memory>

#include "proof/proof_file.h"

namespace quod {

class ContestSolver;

class ClaimEngine {
 public:
  explicit ClaimEngine(Budget& budget);
  ~ClaimEngine();
  ClaimEngine(const ClaimEngine&) = delete;
  ClaimEngine& operator=(const ClaimEngine&) = delete;

  const std::vector<Permutation>& symmetries(const ClaimGame& game);
  ContestResult contest(const ClaimGame& game, const Contest& contest);

  void write_evidence(ProofWriter& proof);

 private:
  struct Study {
    evidence::Contests record;
    std::map<Contest, ContestResult> results;
    std::unique_ptr<ContestSolver> solver;
  };
  using Studies = std::map<ClaimGame, Study>;

  Studies::value_type& study_of(const ClaimGame& game);

  Budget& budget_;
  Studies studies_;
  std::vector<Study*> in_order_;
};

}  // namespace quod
