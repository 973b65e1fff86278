// Work stops by itself at Ctrl-C or at the time limit, but one step, such as a huge multiplication, can take long.
// If the work overstays, the watchdog prints what is known and ends the process.
#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "console.h"

namespace quod::cli {

/// From now on, Ctrl-C and SIGTERM set the returned flag.
std::atomic<bool>& catch_interrupts();
bool interrupted();

/// The options of `options_for`, which Ctrl-C and SIGTERM cancel from now on.
Options interruptible(const Settings& settings, Console& console);

class Watchdog {
 public:
  /// Watches for as long as it lives.
  Watchdog(Console& console, const Options& options);

 private:
  std::jthread thread_;
};

}  // namespace quod::cli
