#pragma once

#include "base/budget.h"
#include "lang/syntax.h"

namespace quod {

/// Refuses rules that do not fit together, and warns of those that were probably misread.
void check_rules(const Statements& rules, const PositionLine& line, Budget& budget);

}  // namespace quod
