// What a proof is made of. docs/proofs.md gives the bytes, and what each record must satisfy.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "maths/sparse_space.h"
#include "rules/colouring.h"
#include "rules/game.h"

namespace quod::evidence {

/// The answer that the next question is said to have; none if the solver reached a limit.
struct Claim {
  std::string ask;
  std::optional<std::string> value;
};

/// The fate of one position. A win or loss rests on earlier steps only; a draw may rest on any.
struct FateStep {
  Turn turn;
  Fate fate = Fate::Loses;
  /// For a win where play goes on.
  std::optional<MoveName> reply;
};

/// The Sprague–Grundy value of a state or of one heap, resting on earlier steps.
struct NimberStep {
  Value position;
  std::uint64_t value = 0;
};

struct ScoreStep {
  Turn turn;
  Value score;
};

/// The next values in the table of a game with a shape, and a sparse space that makes them quick to verify.
struct HeapRun {
  std::optional<SparseSpace> space;
  std::vector<Nimber> values;
};

/// The least period of that table.
struct HeapPeriod {
  Period period;
};

/// What is known of one colouring problem. The lemmas of its refutation follow it.
struct ColouringBounds {
  /// Only finds the record. Everything is verified against the problem in the puzzle.
  std::uint64_t fingerprint = 0;
  std::optional<Colouring> witness;
  /// No colouring has this many one-coloured sets or fewer.
  std::optional<std::uint64_t> refuted;
  std::uint64_t encoding = kColouringEncoding;
};

/// One step of a refutation, as in LRAT. Clauses are numbered from 0: the problem's own, then the lemmas.
struct Lemma {
  std::vector<int> literals;
  /// With the literals false, each of these clauses in turn forces one literal, and the last is false.
  std::vector<std::uint64_t> hints;
  /// Clauses that are not used after this step.
  std::vector<std::uint64_t> spent;
};

/// A record's kind is stored as its place in this list, so new kinds go at the end.
using Record = std::variant<Claim, FateStep, NimberStep, ScoreStep, HeapRun, HeapPeriod, ColouringBounds, Lemma>;

void encode_record(const Record& record, std::string& bytes);
/// Throws MalformedBytes.
Record decode_record(std::string_view bytes);

std::uint64_t fingerprint_of(const ColouringProblem& problem);

}  // namespace quod::evidence
