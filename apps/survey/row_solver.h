// Rows are solved in a child process. So each has a memory limit of its own, and one that crashes or overstays its
// time limit takes no other with it.
#pragma once

#include <atomic>

#include "child.h"
#include "row_protocol.h"

namespace quod::cli {

class RowSolver {
 public:
  RowSolver(const Brief& brief, const std::atomic<bool>& stop) : brief_(brief), stop_(stop) {}

  /// An object with `answers` and perhaps `error`, as in `quod solve --json`, and perhaps `warnings`.
  /// Nothing if told to stop.
  std::optional<Json> solve(const std::vector<std::string>& settings);

 private:
  enum class End : std::uint8_t { Finished, Late, Died, Stopped };
  End attempt(const std::vector<std::string>& settings, Json& report);

  const Brief& brief_;
  const std::atomic<bool>& stop_;
  std::optional<Child> child_;
};

}  // namespace quod::cli
