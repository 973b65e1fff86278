// Three memoised searches.
#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "yardsticks.h"

namespace yardstick {
namespace {

/// Chomp on 10 rows of 11, with four bits for each row.
class Chomp {
 public:
  int winning_bites(std::uint64_t rows, bool stop_at_first) {
    int found = 0;
    for (unsigned i = 0; i < 10; ++i) {
      for (std::uint64_t c = i == 0 ? 1 : 0; c < ((rows >> (4 * i)) & 15); ++c) {
        std::uint64_t after = rows;
        for (unsigned j = i; j < 10 && ((rows >> (4 * j)) & 15) > c; ++j)
          after -= (((rows >> (4 * j)) & 15) - c) << (4 * j);
        if (!wins(after) && ++found > 0 && stop_at_first) return found;
      }
    }
    return found;
  }

 private:
  bool wins(std::uint64_t rows) {
    if (const auto known = memo_.find(rows); known != memo_.end()) return known->second;
    const bool result = winning_bites(rows, true) > 0;
    return memo_[rows] = result;
  }

  std::unordered_map<std::uint64_t, bool> memo_;
};

/// A memoised search over pairs, in a plain array. `any_option` tries a test on each option of a pair.
template <class AnyOption>
int count_lost(std::size_t size, std::size_t width, bool swapped, const AnyOption& any_option) {
  std::vector<std::int8_t> memo((size + 1) * width, -1);
  const auto loses = [&](const auto& self, std::size_t a, std::size_t b) -> bool {
    std::int8_t& known = memo[(a * width) + b];
    if (known < 0) known = any_option(a, b, [&](std::size_t c, std::size_t d) { return self(self, c, d); }) ? 0 : 1;
    return known == 1;
  };
  int count = 0;
  for (std::size_t a = 1; a <= size; ++a) {
    for (std::size_t b = 1; b <= a; ++b) count += (swapped ? loses(loses, b, a) : loses(loses, a, b)) ? 1 : 0;
  }
  return count;
}

}  // namespace

int chomp() { return Chomp().winning_bites(0xBBBBBBBBBB, false); }

int shared_take() {
  return count_lost(800, 801, true, [](std::size_t x, std::size_t y, const auto& lost) {
    for (std::size_t i = 0; i < x; ++i) {
      if (x - i < y && lost(std::min(x - i, y - x + i), std::max(x - i, y - x + i))) return true;
    }
    return false;
  });
}

int fibonacci_nim() {
  return count_lost(2000, 4001, false, [](std::size_t n, std::size_t cap, const auto& lost) {
    for (std::size_t k = 1; k <= std::min(n, cap); ++k) {
      if (lost(n - k, 2 * k)) return true;
    }
    return false;
  });
}

}  // namespace yardstick
