#pragma once

#include "base/budget.h"
#include "lang/value.h"
#include "quod/datum.h"

namespace quod {

Datum datum_of(const Value& value, Budget& budget);

}  // namespace quod
