#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "row_solver.h"

namespace quod::cli {

struct Task {
  std::size_t row = 0;
  /// On the way out its settings, and on the way back its report.
  Json content;

  [[nodiscard]] std::string letter() const { return Json{row, content}.dump(); }
  static Task read(const std::string& letter) {
    Json parts = Json::parse(letter);
    return {.row = parts[0], .content = std::move(parts[1])};
  }
};

/// Threads that solve rows. The rows in hand are abandoned when it is destroyed.
class Workshop {
 public:
  explicit Workshop(Brief brief) : brief_(std::move(brief)) {}
  ~Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  /// Starts another thread unless one is free.
  void submit(Task task);
  /// A finished task, if there is one within this time. Throws what a thread has thrown.
  std::optional<Task> collect(std::chrono::milliseconds patience);
  [[nodiscard]] std::size_t in_hand() const { return in_hand_; }

 private:
  void work();

  Brief brief_;
  std::size_t in_hand_ = 0;
  std::atomic<bool> closing_ = false;
  std::mutex mutex_;
  std::condition_variable submitted_;
  std::condition_variable finished_;
  std::deque<Task> waiting_;
  std::deque<Task> done_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace quod::cli
