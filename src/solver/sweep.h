#pragma once

#include "quod/quod.h"
#include "rules/puzzle.h"

namespace quod {

Sweep sweep_of(Puzzle& puzzle, const std::string& setting);

}  // namespace quod
