#pragma once

#include <string>
#include <vector>

#include "rules/puzzle.h"

namespace quod {

/// For the question just answered: what kept a faster method from applying, and the options of one position.
std::vector<std::string> explanation(Puzzle& puzzle);

}  // namespace quod
