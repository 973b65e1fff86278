// Colourings beside CaDiCaL on the plain clauses, and claiming games beside general search.
#include "timing.h"

namespace quod::bench {
namespace {

constexpr const char* kHipSeven = "ask fewest_monochrome(squares(7, 7))";
constexpr const char* kVanDerWaerden = "ask colourable(progressions(178, 5))";
constexpr const char* kSimAsAClaim = "ask outcome(claim(cliques(6, 3), 'avoid'))";
constexpr const char* kSimAsAState =
    "let edges = subsets(1..6, 2)\n"
    "let triangles = [sum(1 << i for i, edge in enumerate(edges) if edge in set) for set in cliques(6, 3)]\n"
    "state own, other\nmove (other, own | 1 << i) for i in 0..14 if not (own | other) >> i & 1\n"
    "end wins if any(other & t == t for t in triangles)\nask outcome(0, 0)";

void plain_clauses(benchmark::State& state, const std::string& puzzle, const std::string& answer) {
  time_with(state, puzzle, answer, {.threads = 1, .plain_clauses = true});
}

void family(benchmark::State& state, const std::string& puzzle, const std::string& answer) {
  time_solving(state, puzzle, answer);
}

BENCHMARK_CAPTURE(plain_clauses, hip_seven, kHipSeven, "3")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(family, hip_seven, kHipSeven, "3")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(plain_clauses, van_der_waerden, kVanDerWaerden, "False")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(family, van_der_waerden, kVanDerWaerden, "False")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(family, sim_as_a_state, kSimAsAState, "\"second\"")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(family, sim_as_a_claim, kSimAsAClaim, "\"second\"")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace quod::bench
