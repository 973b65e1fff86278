// The heap kernel beside the scalar sparse-space method, on Officers (0.6).
#include <bit>
#include <cstdint>
#include <vector>

#include "timing.h"

namespace quod::bench {
namespace {

constexpr std::size_t kHeaps = std::size_t{1} << 20;
constexpr unsigned kLastValue = 236;

/// The method as it is usually written, and told the best mask in advance.
unsigned scalar_officers(std::size_t size) {
  const auto common = [](unsigned value) { return std::popcount(value & 0x1EEU) % 2 == 1; };
  std::vector<std::uint16_t> g{0, 0};
  std::vector<std::size_t> rare{0, 1};
  std::vector<std::size_t> option_of(1024);
  for (std::size_t n = 2; n < size; ++n) {
    for (const std::size_t a : rare) option_of[g[a] ^ g[n - 1 - a]] = n;
    unsigned value = 0;
    for (std::size_t a = 1; option_of[value] == n || (!common(value) && 2 * a < n);) {
      if (option_of[value] == n) {
        ++value;
      } else {
        for (; option_of[value] != n && 2 * a < n; ++a) option_of[g[a] ^ g[n - 1 - a]] = n;
      }
    }
    g.push_back(static_cast<std::uint16_t>(value));
    if (!common(value)) rare.push_back(n);
  }
  return g.back();
}

void officers_by_scalar_loop(benchmark::State& state) {
  while (state.KeepRunning()) {
    if (scalar_officers(kHeaps) != kLastValue) state.SkipWithError("the scalar answer is wrong");
  }
}

void officers_by_quod(benchmark::State& state) {
  time_solving(state, "use officers\nask grundy(" + std::to_string(kHeaps - 1) + ")", std::to_string(kLastValue));
}

BENCHMARK(officers_by_scalar_loop)->Unit(benchmark::kMillisecond);
BENCHMARK(officers_by_quod)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace quod::bench
