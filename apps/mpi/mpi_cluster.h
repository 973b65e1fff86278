#pragma once

#include <mpi.h>

#include <list>

#include "quod/cluster.h"

namespace quod::cli {

/// All the ranks of an MPI job, with rank 0 as the leader. A process has one, once.
class MpiCluster final : public Cluster {
 public:
  MpiCluster();
  /// Waits for the other ranks.
  ~MpiCluster() override;
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] std::size_t neighbours() const override { return neighbours_; }
  [[nodiscard]] bool leads() const { return rank_ == 0; }
  void send(std::size_t to, std::string text) override;
  std::optional<Letter> receive(std::chrono::milliseconds patience) override;

  /// Whether every rank passes the same text. They must all call it.
  [[nodiscard]] bool all_have(const std::string& text) const;

 private:
  struct Posted {
    std::string text;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  void forget_delivered();

  int rank_ = 0;
  std::size_t size_ = 0;
  std::size_t neighbours_ = 0;
  std::list<Posted> posted_;
};

}  // namespace quod::cli
