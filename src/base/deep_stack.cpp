#include "base/deep_stack.h"

#include <absl/cleanup/cleanup.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <exception>
#include <new>
#include <utility>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace quod {
namespace {

constexpr std::size_t kBorrowedFromThread = std::size_t{512} << 10;
constexpr std::size_t kSegmentBytes = std::size_t{32} << 20;
/// Enough for the deepest expression and the deepest value that the language allows.
constexpr std::size_t kMarginBytes = std::size_t{8} << 20;

struct Extent {
  const void* bottom = nullptr;
  std::size_t size = 0;
};

// AddressSanitizer has to be told of each change of stack.
#ifdef __SANITIZE_ADDRESS__
void leaving(void** saved, Extent target) { __sanitizer_start_switch_fiber(saved, target.bottom, target.size); }
void arrived(void* saved, Extent& origin) { __sanitizer_finish_switch_fiber(saved, &origin.bottom, &origin.size); }
#else
void leaving(void** /*saved*/, Extent /*target*/) {}
void arrived(void* /*saved*/, Extent& /*origin*/) {}
#endif

struct Job {
  FunctionRef<void()> work;
  std::exception_ptr failure;
};

/// makecontext passes only ints, so the job's address comes in halves.
void enter(unsigned high, unsigned low) {
  Job& job = *reinterpret_cast<Job*>((std::uintptr_t{high} << 32) | low);  // NOLINT(performance-no-int-to-ptr)
  Extent caller;
  arrived(nullptr, caller);
  try {
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  leaving(nullptr, caller);
}

void run_on(void* segment, Job& job) {
  ucontext_t caller{};
  ucontext_t callee{};
  getcontext(&callee);
  callee.uc_stack.ss_sp = segment;
  callee.uc_stack.ss_size = kSegmentBytes;
  callee.uc_link = &caller;
  const auto address = reinterpret_cast<std::uintptr_t>(&job);
  makecontext(&callee, reinterpret_cast<void (*)()>(enter), 2, static_cast<unsigned>(address >> 32),
              static_cast<unsigned>(address));
  void* saved = nullptr;
  Extent extent{.bottom = segment, .size = kSegmentBytes};
  leaving(&saved, extent);
  swapcontext(&caller, &callee);
  arrived(saved, extent);
}

}  // namespace

DeepStack::~DeepStack() {
  for (void* segment : segments_) munmap(segment, kSegmentBytes);
}

void DeepStack::run_outermost(std::uintptr_t here, FunctionRef<void()> work) {
  floor_ = here - kBorrowedFromThread;
  const absl::Cleanup release = [this] {
    floor_ = 0;
    for (; segments_.size() > 1; segments_.pop_back()) munmap(segments_.back(), kSegmentBytes);
  };
  work();
}

void DeepStack::run_on_next_segment(FunctionRef<void()> work) {
  if (segments_in_use_ == segments_.size()) {
    void* fresh = mmap(nullptr, kSegmentBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (fresh == MAP_FAILED) throw std::bad_alloc();
    segments_.push_back(fresh);
  }
  void* segment = segments_[segments_in_use_++];
  const std::uintptr_t outer_floor = std::exchange(floor_, reinterpret_cast<std::uintptr_t>(segment) + kMarginBytes);
  Job job{.work = work, .failure = nullptr};
  run_on(segment, job);
  floor_ = outer_floor;
  --segments_in_use_;
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace quod
