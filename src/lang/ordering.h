// Equality, order and hashing of values, none of which may be lazy.
#pragma once

#include <cstddef>
#include <span>

#include "lang/value.h"

namespace quod {

/// A total order on all values, by kind first. It agrees with `==` and, where that is defined, with `<`.
int total_order(const Value& a, const Value& b);

/// The order of `sorted`. Refuses values of different kinds.
int natural_order(const Value& a, const Value& b);

inline bool equal(const Value& a, const Value& b) {
  return a.is_small() && b.is_small() ? a.as_small() == b.as_small() : total_order(a, b) == 0;
}

struct TotalLess {
  bool operator()(const Value& a, const Value& b) const { return total_order(a, b) < 0; }
};

struct NaturalLess {
  bool operator()(const Value& a, const Value& b) const { return natural_order(a, b) < 0; }
};

/// Sorts by the total order and keeps the first of each run of equal items.
void sort_distinct(Values& items);

/// Whether no expression can tell the two apart. `True` equals 1 but prints differently, so they are not identical.
bool identical(const Value& a, const Value& b);

/// Hash and equality for tables keyed by identical values.
struct ByIdentity {
  std::size_t operator()(const Value& value) const;
  std::size_t operator()(const Values& values) const;
  bool operator()(const Value& a, const Value& b) const { return identical(a, b); }
  bool operator()(const Values& a, const Values& b) const;
};

}  // namespace quod
