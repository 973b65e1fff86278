// Game values in the language. One that is a number is that number; any other holds its packed form.
#pragma once

#include "lang/syntax.h"
#include "values/game_store.h"

namespace quod {

Value game_value(GameStore& store, GameId g);
/// Refuses anything but a game value or a dyadic number.
GameId game_in(GameStore& store, const Value& value);

bool wins_moving_first(Player mover, const Value& game, Budget& budget);

/// Nothing if the operator does not apply to these. At least one of them is a game value.
std::optional<Value> apply_to_games(Op op, const Value& left, const Value& right, Budget& budget);
/// For <, <=, > and >=. Games that are confused with each other satisfy none of them.
bool compare_games(Op op, const Value& left, const Value& right, Budget& budget);

}  // namespace quod
