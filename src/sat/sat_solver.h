#pragma once

#include <optional>
#include <vector>

#include "base/budget.h"
#include "rules/colouring.h"

namespace quod {

/// A model, in which item v is the value of variable v; nothing if the clauses cannot be satisfied.
std::optional<std::vector<bool>> satisfy(const Cnf& cnf, Budget& budget);

}  // namespace quod
