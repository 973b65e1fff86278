#include "solver/engines.h"

#include "lang/printing.h"

namespace quod {

const HeapValues& Solver::Engines::heap_values(const std::optional<Integer>& heap) {
  return (heaps_ ? *heaps_ : heaps_.emplace(*puzzle_.game().shape(), budget_)).cover(heap);
}

std::optional<std::size_t> Solver::Engines::nimber(const Value& position) {
  return searches().nimbers.number_of(key_of({.position = position}));
}

Fate Solver::Engines::fate(const Turn& turn) {
  const Fate result = searches().fates.fate(key_of(turn));
  if (searches().fates.met_cycles()) puzzle_.grounds().add(Method::Retrograde);
  return result;
}

Turn Solver::Engines::winning_reply(const Turn& turn) {
  return searches().graph.keys().turn_of(searches().fates.winning_reply(key_of(turn)));
}

Value Solver::Engines::score(const Turn& turn) {
  std::optional<Value> result = searches().scores.score(key_of(turn));
  if (!result) {
    refuse("play from " + print(puzzle_.game().shown(turn.position)) + " can go on for ever, so it has no score",
           "add a field that counts the moves left");
  }
  return std::move(*result);
}

}  // namespace quod
