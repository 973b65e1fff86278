// The heap kernel beside the scalar methods, on one thread and two, and on games with long periods.
#include <algorithm>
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

void officers_on_threads(benchmark::State& state) {
  time_solving(state, "use officers\nask grundy(2**24 - 1)", "38", static_cast<unsigned>(state.range(0)));
}

/// The game 0.007 has no sparse space, so the usual method tries every split.
void dense_by_scalar_loop(benchmark::State& state) {
  while (state.KeepRunning()) {
    std::vector<std::uint16_t> g{0, 0, 0};
    std::vector<std::uint8_t> seen;
    for (std::size_t rest = 0; g.size() < std::size_t{1} << 18; ++rest) {
      seen.assign(4096, 0);
      const std::uint16_t* const values = g.data();
      std::uint8_t* const marks = seen.data();
      for (std::size_t a = 0; 2 * a <= rest; ++a) marks[values[a] ^ values[rest - a]] = 1;
      g.push_back(static_cast<std::uint16_t>(std::ranges::find(seen, 0) - seen.begin()));
    }
    if (g.back() != 96) state.SkipWithError("the scalar answer is wrong");
  }
}

void dense_by_quod(benchmark::State& state) { time_solving(state, "octal 0.007\nask grundy(2**18 - 1)", "96"); }

void long_period(benchmark::State& state, const std::string& code, const std::string& period) {
  time_solving(state, "octal " + code + "\nask period()", period);
}

BENCHMARK(officers_on_threads)->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(dense_by_scalar_loop)->Unit(benchmark::kSecond);
BENCHMARK(dense_by_quod)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(long_period, 354, "0.354", "(10061916, 1180)")->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(long_period, 454, "0.454", "(160949019, 60620715)")->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(long_period, 104, "0.104", "(197769598, 11770282)")->Unit(benchmark::kSecond);
BENCHMARK(officers_by_scalar_loop)->Unit(benchmark::kMillisecond);
BENCHMARK(officers_by_quod)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace quod::bench
