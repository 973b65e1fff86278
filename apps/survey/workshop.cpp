#include "workshop.h"

namespace quod::cli {
namespace {

Task take_first(std::deque<Task>& tasks) {
  Task task = std::move(tasks.front());
  tasks.pop_front();
  return task;
}

}  // namespace

Workshop::~Workshop() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  submitted_.notify_all();
}

void Workshop::submit(Task task) {
  if (++in_hand_ > threads_.size()) threads_.emplace_back(&Workshop::work, this);
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(task));
  submitted_.notify_one();
}

std::optional<Task> Workshop::collect(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  if (!finished_.wait_for(lock, patience, [this] { return !done_.empty() || failure_; })) return std::nullopt;
  if (failure_) std::rethrow_exception(failure_);
  --in_hand_;
  return take_first(done_);
}

void Workshop::work() try {
  RowSolver solver(brief_, closing_);
  std::unique_lock lock(mutex_);
  while (true) {
    submitted_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
    if (closing_) return;
    const Task task = take_first(waiting_);
    lock.unlock();
    std::optional<Json> report = solver.solve(task.content);
    lock.lock();
    if (report) done_.push_back({.row = task.row, .content = std::move(*report)});
    finished_.notify_one();
  }
} catch (...) {
  const std::scoped_lock lock(mutex_);
  failure_ = std::current_exception();
  finished_.notify_one();
}

}  // namespace quod::cli
