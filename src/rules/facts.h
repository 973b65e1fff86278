// The seam between questions and their answers. Every question comes down to these few facts.
#pragma once

#include <optional>

#include "rules/colouring.h"
#include "rules/game.h"

namespace quod {

class Facts {
 public:
  Facts() = default;
  virtual ~Facts() = default;
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;

  /// For a game with a shape: values that cover this heap, or with no heap given, that have a period.
  virtual const HeapValues& heap_values(const std::optional<Integer>& heap) = 0;
  /// The Sprague–Grundy value of a state or of one heap; nothing if play from there can cycle.
  virtual std::optional<std::size_t> nimber(const Value& position) = 0;

  virtual Fate fate(const Turn& turn) = 0;
  /// From a won position where play goes on: a lost option, such that these replies always end in a win.
  virtual Turn winning_reply(const Turn& turn) = 0;
  virtual Value score(const Turn& turn) = 0;

  /// A colouring with no set in one colour, if there is one.
  virtual std::optional<Colouring> proper_colouring(const ColouringProblem& problem) = 0;
  /// A colouring with as few one-coloured sets as can be.
  virtual Colouring best_colouring(const ColouringProblem& problem) = 0;
};

}  // namespace quod
