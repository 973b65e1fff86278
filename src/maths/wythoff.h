// Wythoff's theorem: the lost pairs are (a, a + n) with a = floor(n phi), for n = 0, 1, 2, ... Each positive integer
// is in exactly one of them.
#pragma once

#include <optional>
#include <utility>

#include "base/integer.h"

namespace quod {

/// A lost pair one move from (x, y), in the same order; nothing if (x, y) is itself lost.
std::optional<std::pair<Integer, Integer>> wythoff_reply(const Integer& x, const Integer& y);

}  // namespace quod
