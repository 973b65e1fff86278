// What the system says about memory.
#pragma once

#include <cstddef>

namespace quod {

struct MemoryInUse {
  std::size_t mapped = 0;
  /// In RAM.
  std::size_t resident = 0;
};

/// In bytes, for this process.
MemoryInUse memory_in_use();

/// What `ulimit -v` allows to be mapped; SIZE_MAX if there is no limit.
std::size_t address_space();

/// What this process shares with others: the least of the machine's RAM and the limits of its cgroups.
std::size_t shared_bytes();

}  // namespace quod
