#pragma once

#include <benchmark/benchmark.h>

#include <string>

#include "quod/quod.h"

namespace quod::bench {

/// Times a whole solve. A wrong answer voids the timing.
inline void time_solving(benchmark::State& state, const std::string& puzzle, const std::string& answer,
                         unsigned threads = 1) {
  while (state.KeepRunning()) {
    if (solve({.text = puzzle}, {.threads = threads}).back().value != answer)
      state.SkipWithError("quod's answer is wrong");
  }
}

}  // namespace quod::bench
