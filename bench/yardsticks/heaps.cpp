// The sparse-space method as it is usually written, and told the best mask in advance.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "yardsticks.h"

namespace yardstick {

unsigned last_heap_value(const std::string& code, std::size_t size, unsigned mask) {
  const bool unequal = code == "grundy";
  const std::string digits = unequal ? "4" : code.substr(0, 1) + code.substr(2);
  const auto common = [mask](unsigned value) { return std::popcount(value & mask) % 2 == 1; };
  std::vector<std::uint16_t> g{0};
  std::vector<std::size_t> rare;
  std::vector<std::uint8_t> seen;
  std::vector<std::size_t> rests;
  for (std::size_t n = 1, width = 2; n < size; ++n) {
    seen.assign(width + 1, 0);
    const std::uint16_t* const values = g.data();
    std::uint8_t* const marks = seen.data();
    rests.clear();
    for (std::size_t take = 0; take < digits.size() && take <= n; ++take) {
      if ((digits[take] & (take == n ? 1 : 2)) != 0) marks[values[n - take]] = 1;
      if ((digits[take] & 4) != 0 && n - take > 1) rests.push_back(n - take);
    }
    const auto smaller_parts = [unequal](std::size_t rest) { return (unequal ? rest - 1 : rest) / 2; };
    for (const std::size_t rest : rests) {
      for (std::size_t a = 1, last = mask == 0 ? smaller_parts(rest) : 0; a <= last; ++a)
        marks[values[a] ^ values[rest - a]] = 1;
      for (const std::size_t a : rare) {
        if (a < rest && !(unequal && 2 * a == rest)) marks[values[a] ^ values[rest - a]] = 1;
      }
    }
    // A common value that no rare part gives is no option; a rare one needs a search.
    unsigned value = 0;
    for (std::size_t a = 1;; ++a) {
      while (marks[value] != 0) ++value;
      if (mask == 0 || common(value) || 2 * a > n) break;
      for (const std::size_t rest : rests) {
        if (a <= smaller_parts(rest)) marks[values[a] ^ values[rest - a]] = 1;
      }
    }
    g.push_back(static_cast<std::uint16_t>(value));
    width = std::max<std::size_t>(width, std::bit_ceil(value + 1));
    if (mask != 0 && !common(value)) rare.push_back(n);
  }
  return g.back();
}

}  // namespace yardstick
