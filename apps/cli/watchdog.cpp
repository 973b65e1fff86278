#include "watchdog.h"

#include <chrono>
#include <condition_variable>
#include <csignal>

#include "base/errors.h"
#include "running.h"

namespace quod::cli {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds kGlance(50);
constexpr milliseconds kGrace(600);
constexpr milliseconds kGraceToSave(60'000);

std::atomic<bool> interrupt_seen = false;

extern "C" void note_interrupt(int /*signal*/) { interrupt_seen = true; }

/// Returns false if told to stop first.
bool doze(const std::stop_token& stop, milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
}

}  // namespace

std::atomic<bool>& catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  return interrupt_seen;
}

bool interrupted() { return interrupt_seen; }

Options interruptible(const Settings& settings, Console& console) {
  Options options = options_for(settings, console);
  options.cancel = &catch_interrupts();
  return options;
}

Watchdog::Watchdog(Console& console, const Options& options)
    : thread_([&console, &stopped = catch_interrupts(), seconds = options.time_limit_seconds,
               grace = options.checkpoint ? kGraceToSave : kGrace,
               started = steady_clock::now()](const std::stop_token& stop) {
        const auto late = [&] {
          return seconds && steady_clock::now() - started > std::chrono::duration<double>(*seconds);
        };
        while (!stopped && !late()) {
          if (!doze(stop, kGlance)) return;
        }
        if (!doze(stop, grace)) return;
        console.abandon(stopped ? "interrupted" : time_limit_reached(seconds.value_or(0)));
      }) {}

}  // namespace quod::cli
