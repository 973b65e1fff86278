// Board games by their parts, beside general search on the same rules.
#include "timing.h"

namespace quod::bench {
namespace {

void by_parts(benchmark::State& state, const std::string& puzzle, const std::string& answer) {
  time_solving(state, puzzle, answer);
}

/// An `end` rule that never applies keeps the board whole.
void whole_board(benchmark::State& state, const std::string& puzzle, const std::string& answer) {
  time_solving(state, "end wins if False\n" + puzzle, answer);
}

constexpr const char* kCram = "use cram\nask wins(grid(5, 5))";
constexpr const char* kDomineering = "use domineering\nask wins(grid(5, 6))";

BENCHMARK_CAPTURE(whole_board, cram, kCram, "False")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(by_parts, cram, kCram, "False")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_board, domineering, kDomineering, "False")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(by_parts, domineering, kDomineering, "False")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace quod::bench
