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

/// The least of the machine's RAM, the limits of this process's cgroups, and its address-space limit.
std::size_t allowed_bytes();

}  // namespace quod
