// A user's function may recurse a million calls deep, which no thread's stack allows for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/function_ref.h"

namespace quod {

/// Continues recursion on further stacks, mapped as they are needed.
class DeepStack {
 public:
  DeepStack() = default;
  ~DeepStack();
  DeepStack(const DeepStack&) = delete;
  DeepStack& operator=(const DeepStack&) = delete;

  /// Runs `work` where it has room for the recursion between two such calls.
  template <class Work>
  void run(const Work& work) {
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    if (floor_ == 0) {
      run_outermost(here, work);
    } else if (here > floor_) {
      work();
    } else {
      run_on_next_segment(work);
    }
  }

 private:
  void run_outermost(std::uintptr_t here, FunctionRef<void()> work);
  void run_on_next_segment(FunctionRef<void()> work);

  /// Stacks grow down; below this address it is time to move on. 0 when nothing is running.
  std::uintptr_t floor_ = 0;
  std::vector<void*> segments_;
  std::size_t segments_in_use_ = 0;
};

}  // namespace quod
