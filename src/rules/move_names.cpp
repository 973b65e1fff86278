// Naming a move, and making it again from its name without listing the others.
#include <algorithm>

#include "rules/game.h"

namespace quod {
namespace {

std::optional<Value> item_chosen(const Value& choice, const Value& sequence, Budget& budget) {
  if (choice.is(Kind::Bool)) return std::nullopt;
  if (sequence.is(Kind::Range)) return contains(sequence, choice, budget) ? std::optional(choice) : std::nullopt;
  Value item;
  std::size_t place = 0;
  for (Walk walk(sequence, budget); walk.next(item); ++place) {
    if (equal(choice, Value::count(place))) return item;
  }
  return std::nullopt;
}

}  // namespace

MoveName Game::name_of(const Turn& turn, const Move& move) const {
  if (has_boards()) return {.choices = move.after.position.items()};
  const Values& heaps = turn.position.items();
  MoveName name;
  if (has_heaps())
    name.heap = static_cast<std::size_t>(std::ranges::lower_bound(heaps, move.replaced, TotalLess{}) - heaps.begin());
  if (move.rule == nullptr) {
    name.choices = *move.parts;
    return name;
  }
  name.rule = static_cast<std::size_t>(move.rule - rules_.moves.data());
  name.choices = move.assignments->choices();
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
    const std::optional<Value> item = choice == choices.end() ? std::nullopt : item_chosen(*choice++, source, budget());
    if (!item) return std::nullopt;
    evaluator_.assign(*clause.pattern, *item, frame);
  }
  if (choice != choices.end()) return std::nullopt;
  return position_of(items_of_result(expanded(evaluator_.evaluate(rule.result, frame))));
}

std::optional<Turn> Game::replay(const Turn& turn, const MoveName& name) {
  if (has_boards()) {
    Turn after = turn_after(turn, Value::tuple(name.choices));
    const bool illegal =
        for_each_move(turn, [&](const Move& move) { return !identical(move.after.position, after.position); });
    return illegal ? std::nullopt : std::optional(std::move(after));
  }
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
