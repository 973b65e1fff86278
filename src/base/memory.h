// What the system says about memory.
#pragma once

#include <cstddef>

namespace quod {

/// The bytes that this process now holds in RAM.
std::size_t resident_bytes();

/// The least of the machine's RAM, the limits of this process's cgroups, and its address-space limit.
std::size_t allowed_bytes();

}  // namespace quod
