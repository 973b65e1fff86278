// Periods of finite sequences.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"

namespace quod {

/// x[n + period] = x[n] for all n >= preperiod.
struct Period {
  std::size_t preperiod = 0;
  std::size_t period = 1;
  bool operator==(const Period&) const = default;
};

/// The least period p <= size / 2, with its least preperiod, that `accept` takes.
///
/// This is the Z-algorithm run from the end: match[p] is how many final terms equal the terms p before them.
template <class Item, class Accept>
std::optional<Period> least_period(std::span<const Item> xs, Budget& budget, const Accept& accept) {
  const std::size_t size = xs.size();
  const auto from_end = [&](std::size_t i) -> const Item& { return xs[size - 1 - i]; };
  std::vector<std::size_t> match{size};
  std::size_t left = 0;
  std::size_t right = 0;
  for (std::size_t p = 1; 2 * p <= size; ++p) {
    budget.tick();
    std::size_t length = p < right ? std::min(right - p, match[p - left]) : 0;
    while (p + length < size && from_end(length) == from_end(p + length)) ++length;
    if (p + length > right) {
      left = p;
      right = p + length;
    }
    if (const Period found{.preperiod = size - p - length, .period = p}; accept(found)) return found;
    budget.push(match, length);
  }
  return std::nullopt;
}

}  // namespace quod
