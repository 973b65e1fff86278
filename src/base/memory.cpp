#include "base/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

namespace quod {
namespace {

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

/// A cgroup is bound by the limit of each of its ancestors too.
std::size_t least_limit(const std::string& root, std::string group, const std::string& file, std::size_t least) {
  while (true) {
    std::string path = root;
    path.append(group).append("/").append(file);
    if (std::size_t limit = 0; std::ifstream(path) >> limit) least = std::min(least, limit);
    const std::size_t slash = group.rfind('/');
    if (slash == std::string::npos) return least;
    group.erase(slash);
  }
}

}  // namespace

MemoryInUse memory_in_use() {
  if (MemoryInUse pages; std::ifstream("/proc/self/statm") >> pages.mapped >> pages.resident)
    return {.mapped = pages.mapped * page_bytes(), .resident = pages.resident * page_bytes()};
  // Without /proc only the peak is known, in KiB.
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const std::size_t peak = static_cast<std::size_t>(usage.ru_maxrss) << 10;
  return {.mapped = peak, .resident = peak};
}

std::size_t address_space() {
  rlimit space{};
  return getrlimit(RLIMIT_AS, &space) == 0 ? space.rlim_cur : SIZE_MAX;
}

std::size_t shared_bytes() {
  std::size_t allowed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with("0::")) {
      allowed = least_limit("/sys/fs/cgroup", line.substr(3), "memory.max", allowed);
    } else if (const std::size_t at = line.find(":memory:"); at != std::string::npos) {
      allowed = least_limit("/sys/fs/cgroup/memory", line.substr(at + 8), "memory.limit_in_bytes", allowed);
    }
  }
  return allowed;
}

}  // namespace quod
