#pragma once

#include <benchmark/benchmark.h>

#include <string>

#include "quod/quod.h"

namespace quod::bench {

/// Times a whole solve. A wrong answer voids the timing.
inline void time_with(benchmark::State& state, const std::string& puzzle, const std::string& answer,
                      const Options& options) {
  while (state.KeepRunning()) {
    if (solve({.text = puzzle}, options).back().value != answer) state.SkipWithError("quod's answer is wrong");
  }
}

inline void time_solving(benchmark::State& state, const std::string& puzzle, const std::string& answer,
                         unsigned threads = 1) {
  time_with(state, puzzle, answer, {.threads = threads});
}

}  // namespace quod::bench
