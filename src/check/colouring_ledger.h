// Evidence on colourings is verified when a question first needs it, since only then is the problem known. The
// clauses are built from the puzzle's own family, and nothing about the problem is taken from the proof.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "proof/proof_file.h"

namespace quod {

class ColouringLedger {
 public:
  /// The fewest one-coloured sets is at least `least`, and `witness` has `most`.
  struct Bounds {
    std::size_t least = 0;
    std::optional<Colouring> witness;
    std::size_t most = 0;
  };

  ColouringLedger(std::string proof_path, Budget& budget) : proof_path_(std::move(proof_path)), budget_(budget) {}

  /// Notes which step of the proof a record is.
  void index(const evidence::ColouringBounds& record, std::size_t step) { steps_.emplace(record.fingerprint, step); }
  const Bounds& bounds(const ColouringProblem& problem);
  void explain(std::vector<std::string>& sentences) const;

 private:
  Bounds verify(const ColouringProblem& problem, std::size_t step);
  void verify_refutation(const ColouringProblem& problem, std::size_t allowed, ProofReader& reader);

  std::string proof_path_;
  Budget& budget_;
  std::map<std::uint64_t, std::size_t> steps_;
  /// Problems are stored in the order they were first asked, so this seldom has to start again.
  std::optional<ProofReader> reader_;
  std::map<ColouringProblem, Bounds> verified_;
  std::vector<std::string> sentences_;
};

}  // namespace quod
