// Evidence on families is verified when a question first needs it, since only then is the family known. Until then
// the shelf only remembers where in the proof it lies. Nothing about the family is taken from the proof.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "check/reject.h"
#include "proof/proof_file.h"

namespace quod {

class Shelf {
 public:
  Shelf(std::string proof_path, Budget& budget) : proof_path_(std::move(proof_path)), budget_(budget) {}

  template <class Heading>
  void index(const Heading& heading, std::size_t step) {
    steps_.emplace(std::pair(kind_of<Heading>(), heading.fingerprint), step);
  }

  /// Calls `verify` with the record that heads the evidence on this subject, if there is one.
  template <class Heading, class Subject, class Verify>
  void open(const Subject& subject, const Verify& verify) {
    const auto step = steps_.find({kind_of<Heading>(), evidence::fingerprint_of(subject)});
    if (step == steps_.end()) return;
    seek(step->second);
    try {
      verify(next<Heading>("the file changed while it was being checked"));
    } catch (const ProofRejected& rejection) {
      reject("step {}: {}", reader_->count(), rejection.what());
    }
  }

  /// The record that follows, which must be of this kind.
  template <class Kind>
  Kind next(const char* complaint) {
    std::optional<evidence::Record> record = reader_->next();
    if (!record || !std::holds_alternative<Kind>(*record)) reject("{}", complaint);
    return std::get<Kind>(std::move(*record));
  }

  /// The next number of the tree that follows, which must be below the bound.
  std::uint32_t number_below(std::size_t bound);

  /// Adds a sentence on what has been verified.
  void tell(std::string sentence);
  void explain(std::vector<std::string>& sentences) const;

  [[nodiscard]] Budget& budget() const { return budget_; }

 private:
  template <class Kind>
  static std::size_t kind_of() {
    return evidence::Record(std::in_place_type<Kind>).index();
  }
  void seek(std::size_t step);

  std::string proof_path_;
  Budget& budget_;
  std::map<std::pair<std::size_t, std::uint64_t>, std::size_t> steps_;
  /// Evidence is stored in the order it was first wanted, so this seldom has to start again.
  std::optional<ProofReader> reader_;
  std::string tree_;
  std::size_t tree_read_ = 0;
  std::vector<std::string> sentences_;
  std::size_t untold_ = 0;
};

}  // namespace quod
