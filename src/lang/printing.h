#pragma once

#include <string>

#include "base/budget.h"
#include "lang/value.h"

namespace quod {

/// The value as a Python literal, with fractions as `3/4` and ranges as `1..5`.
std::string print(const Value& value, Budget& budget);

/// An expression that gives the value back. Refuses one whose printed form leaves something out.
std::string source_of(const Value& value, Budget& budget);

/// The printed value, for a message: a long value is cut short.
std::string print(const Value& value);

/// The kind and the value, for a message: `the tuple (1, 2)`.
std::string describe(const Value& value);

}  // namespace quod
