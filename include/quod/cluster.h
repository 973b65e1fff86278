// Work that is shared among processes. quod has no transport of its own: `quod-mpi` gives it MPI.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "quod/options.h"

namespace quod {

/// The post between a leader, which is process 0, and its helpers. One thread uses it at a time.
class Cluster {
 public:
  struct Letter {
    std::size_t from = 0;
    /// An empty one dismisses a helper.
    std::string text;
  };

  virtual ~Cluster() = default;

  /// The number of processes, with the leader.
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// How many of them share this machine, with this one.
  [[nodiscard]] virtual std::size_t neighbours() const { return 1; }
  /// Returns at once. Letters from one process to another arrive in order.
  virtual void send(std::size_t to, std::string text) = 0;
  /// The next letter, if one comes within this time.
  virtual std::optional<Letter> receive(std::chrono::milliseconds patience) = 0;

  /// A number not given before, by which to tell the letters about a new job from late ones about an old job.
  std::uint64_t new_job() { return ++jobs_; }

 private:
  std::uint64_t jobs_ = 0;
};

/// Works for a leader whose Options::cluster is set, until dismissed. Only the memory limit applies here; by
/// default, neighbours share the usual one.
void help_with_cubes(Cluster& cluster, const Options& options = {});

}  // namespace quod
