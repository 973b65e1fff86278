// Naming a move, and making it again from its name without listing the others.
#include <algorithm>

#include "rules/game.h"

namespace quod {
namespace {

/// The item of the sequence that is identical to `wanted`.
std::optional<Value> item_like(const Value& wanted, const Value& sequence, Budget& budget) {
  if (sequence.is(Kind::Range))
    return !wanted.is(Kind::Bool) && contains(sequence, wanted, budget) ? std::optional(wanted) : std::nullopt;
  Value item;
  for (Walk walk(sequence, budget); walk.next(item);) {
    if (identical(item, wanted)) return item;
  }
  return std::nullopt;
}

}  // namespace

MoveName Game::name_of(const Turn& turn, const Move& move) const {
  const Values& heaps = turn.position.items();
  MoveName name;
  if (has_heaps())
    name.heap = static_cast<std::size_t>(std::ranges::lower_bound(heaps, move.heap, TotalLess{}) - heaps.begin());
  if (move.rule == nullptr) {
    name.choices = *move.parts;
    return name;
  }
  name.rule = static_cast<std::size_t>(move.rule - rules_.moves.data());
  name.choices = move.assignments->loop_values();
  return name;
}

std::optional<Value> Game::replay_rule(const MoveRule& rule, Frame frame, const Values& choices) {
  auto choice = choices.begin();
  for (const Clause& clause : rule.clauses) {
    const Value source = evaluator_.evaluate(clause.source, frame);
    if (!clause.pattern) {
      if (!truth(source)) return std::nullopt;
      continue;
    }
    const std::optional<Value> item = choice == choices.end() ? std::nullopt : item_like(*choice++, source, budget());
    if (!item) return std::nullopt;
    evaluator_.assign(*clause.pattern, *item, frame);
  }
  if (choice != choices.end()) return std::nullopt;
  return position_of(items_of_result(expanded(evaluator_.evaluate(rule.result, frame))));
}

std::optional<Turn> Game::replay(const Turn& turn, const MoveName& name) {
  if (has_heaps() && name.heap >= turn.position.items().size()) return std::nullopt;
  std::optional<Value> result;
  if (line_.code) {
    result = position_of(name.choices);
    if (!result || !shape_->allows_move(turn.position.items()[name.heap].as_integer(), result->items()))
      return std::nullopt;
  } else if (name.rule < rules_.moves.size() && rules_.moves[name.rule].only_for.value_or(turn.mover) == turn.mover) {
    const MoveRule& rule = rules_.moves[name.rule];
    result = replay_rule(rule, frame_for(turn.position, name.heap, rule.frame_size), name.choices);
  }
  if (!result) return std::nullopt;
  return turn_after(
      turn, has_heaps() ? Value::tuple(with_heap_replaced(turn.position, name.heap, result->items())) : *result);
}

}  // namespace quod
