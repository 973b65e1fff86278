#pragma once

#include "lang/vocabulary.h"
#include "rules/puzzle.h"

namespace quod {

/// The answer to a question about one position, such as `wins(p)`, if p is a position of a claiming game.
std::optional<Value> answer_about_claim(Puzzle& puzzle, Call& call);

}  // namespace quod
