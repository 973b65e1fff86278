#include "check/colouring_ledger.h"

#include "base/text.h"
#include "check/refutation.h"
#include "check/reject.h"

namespace quod {
namespace {

constexpr std::size_t kMaxSentences = 12;

std::string sentence_for(const ColouringProblem& problem, const ColouringLedger::Bounds& bounds) {
  std::vector<std::string> findings;
  if (bounds.witness) {
    findings.push_back("a colouring is given that has " +
                       (bounds.most == 0 ? "no one-coloured set" : counted(bounds.most, "one-coloured set")));
  }
  if (bounds.least > 0) {
    findings.push_back(fmt::format("a case analysis, verified step by step, shows that every colouring has at least {}",
                                   counted(bounds.least, "one-coloured set")));
  }
  return fmt::format("For {} on {} in {}{}, {}.", counted(problem.sets.size(), "set"), counted(problem.cells, "cell"),
                     counted(problem.colours, "colour"), problem.balanced ? ", balanced" : "",
                     joined(findings, ", and "));
}

}  // namespace

void ColouringLedger::verify_refutation(const ColouringProblem& problem, std::size_t allowed, ProofReader& reader) {
  Refutation refutation(colouring_clauses(problem, allowed, budget_));
  while (!refutation.complete()) {
    const std::optional<evidence::Record> record = reader.next();
    const auto* lemma = record ? std::get_if<evidence::Lemma>(&*record) : nullptr;
    if (lemma == nullptr) reject("the refutation ends before it reaches a contradiction");
    budget_.tick(lemma->hints.size());
    refutation.verify(*lemma);
  }
}

ColouringLedger::Bounds ColouringLedger::verify(const ColouringProblem& problem, std::size_t step) {
  ProofReader& reader = reader_ && reader_->count() < step ? *reader_ : reader_.emplace(proof_path_, budget_);
  std::optional<evidence::Record> record = reader.next();
  while (record && reader.count() < step) record = reader.next();
  try {
    const auto* claim = record ? std::get_if<evidence::ColouringBounds>(&*record) : nullptr;
    if (claim == nullptr) reject("the file changed while it was being checked");
    Bounds bounds{.witness = claim->witness};
    if (claim->witness) {
      if (!fits(*claim->witness, problem))
        reject("the colouring does not fit the cells, the colours or the balance asked for");
      bounds.most = monochrome_sets(*claim->witness, problem).size();
    }
    if (claim->refuted) {
      if (claim->encoding != kColouringEncoding)
        reject("the refutation is for encoding {}, which this checker lacks", claim->encoding);
      if (*claim->refuted >= problem.sets.size()) reject("the refutation allows every set to be one-coloured");
      verify_refutation(problem, *claim->refuted, reader);
      bounds.least = *claim->refuted + 1;
    }
    return bounds;
  } catch (const ProofRejected& rejection) {
    reject("step {}: {}", reader.count(), rejection.what());
  }
}

const ColouringLedger::Bounds& ColouringLedger::bounds(const ColouringProblem& problem) {
  if (const auto known = verified_.find(problem); known != verified_.end()) return known->second;
  const auto step = steps_.find(evidence::fingerprint_of(problem));
  const Bounds& found = verified_[problem] = step == steps_.end() ? Bounds{} : verify(problem, step->second);
  if (sentences_.size() < kMaxSentences) sentences_.push_back(sentence_for(problem, found));
  return found;
}

void ColouringLedger::explain(std::vector<std::string>& sentences) const {
  sentences.insert(sentences.end(), sentences_.begin(), sentences_.end());
  if (const std::size_t others = verified_.size() - sentences_.size(); others > 0) {
    sentences.push_back(fmt::format("The same kind of evidence settles {}.", counted(others, "further problem")));
  }
}

}  // namespace quod
