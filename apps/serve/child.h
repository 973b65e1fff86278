#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace quod::cli {

/// This program, run again with other arguments. It is killed when this is destroyed.
class Child {
 public:
  /// Throws std::system_error.
  Child(std::vector<std::string> arguments, const std::string& input);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// What it writes within this time, which may be no bytes. Nothing once its output has ended.
  [[nodiscard]] std::optional<std::string> read(std::chrono::milliseconds patience) const;

 private:
  pid_t process_ = -1;
  int output_ = -1;
};

}  // namespace quod::cli
