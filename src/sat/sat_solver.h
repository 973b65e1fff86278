#pragma once

#include <optional>
#include <vector>

#include "base/budget.h"
#include "rules/colouring.h"
#include "sat/drat.h"

namespace quod {

/// A model, in which item v is the value of variable v; nothing if the clauses cannot be satisfied. The
/// solver's steps go to `record`, if there is one.
std::optional<std::vector<bool>> satisfy(const Cnf& cnf, const std::optional<Drat>& record, Budget& budget);

}  // namespace quod
