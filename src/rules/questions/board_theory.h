// Boards as sums of their parts. Each function gives nothing where the parts are not known to add, or are too large.
#pragma once

#include "rules/questions/theory.h"

namespace quod {

class BoardTheory {
 public:
  BoardTheory(Theory& theory, const Value& position);

  std::optional<bool> wins(Player mover);
  /// The game must be impartial.
  std::optional<std::size_t> nimber();
  std::optional<Value> value();

 private:
  /// The nim-sum of the runs, if each board is one row and such rows have a shape.
  std::optional<std::size_t> by_runs();
  Parts parts();
  std::optional<std::size_t> nim_sum(std::span<const Part> parts);

  Theory& theory_;
  Facts& facts_;
  const BoardForm* form_;
  const Values& boards_;
};

}  // namespace quod
