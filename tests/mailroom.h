#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "quod/cluster.h"

namespace quod::testing {

/// A cluster whose helpers are threads.
class Mailroom {
 public:
  explicit Mailroom(std::size_t size) : boxes_(size) {
    for (std::size_t rank = 0; rank < size; ++rank) desks_.emplace_back(*this, rank);
    for (std::size_t rank = 1; rank < size; ++rank)
      helpers_.emplace_back([this, rank] { help_with_cubes(desks_[rank]); });
  }
  ~Mailroom() {
    for (std::size_t rank = 1; rank < desks_.size(); ++rank) leader().send(rank, "");
  }
  Mailroom(const Mailroom&) = delete;
  Mailroom& operator=(const Mailroom&) = delete;

  Cluster& leader() { return desks_[0]; }
  std::size_t replies() {
    const std::scoped_lock lock(mutex_);
    return replies_;
  }

 private:
  class Desk final : public Cluster {
   public:
    Desk(Mailroom& room, std::size_t rank) : room_(room), rank_(rank) {}
    [[nodiscard]] std::size_t size() const override { return room_.boxes_.size(); }

    void send(std::size_t to, std::string text) override {
      const std::scoped_lock lock(room_.mutex_);
      room_.boxes_[to].push_back({.from = rank_, .text = std::move(text)});
      if (to == 0) ++room_.replies_;
      room_.posted_.notify_all();
    }

    std::optional<Letter> receive(std::chrono::milliseconds patience) override {
      std::unique_lock lock(room_.mutex_);
      std::deque<Letter>& box = room_.boxes_[rank_];
      if (!room_.posted_.wait_for(lock, patience, [&] { return !box.empty(); })) return std::nullopt;
      Letter letter = std::move(box.front());
      box.pop_front();
      return letter;
    }

   private:
    Mailroom& room_;
    std::size_t rank_;
  };

  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<std::deque<Cluster::Letter>> boxes_;
  std::size_t replies_ = 0;
  std::deque<Desk> desks_;
  std::vector<std::jthread> helpers_;
};

}  // namespace quod::testing
