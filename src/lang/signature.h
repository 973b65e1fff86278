// The parameters of a function, and how arguments are matched to them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lang/value.h"

namespace quod {

struct Parameter {
  std::string name;
  bool optional = false;
};

struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
  /// The `*parameter`, which takes the remaining positional arguments. Those after it are given by name only.
  std::optional<std::size_t> rest;

  /// Reads a form such as `min(*xs, default=, key=)`.
  static Signature parse(std::string_view form);
  [[nodiscard]] std::string form() const;
};

inline constexpr std::size_t kMaxParameters = 64;

using Keywords = std::vector<std::pair<std::string_view, Value>>;

struct Arguments {
  /// One for each parameter; None where none was given, and in the place of the `*parameter`.
  Values named;
  /// Bit i is set if parameter i was given.
  std::uint64_t given = 0;
  Values rest;
};

/// Refuses arguments that are missing, unknown, repeated or too many.
Arguments bind_arguments(const Signature& signature, Values positional, const Keywords& keywords);

}  // namespace quod
