// The text of a puzzle, and places in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "quod/answer.h"

namespace quod {

class Source {
 public:
  /// Decodes UTF-8, or UTF-16 with a byte order mark, and turns every kind of line end into '\n'.
  Source(std::string name, std::string_view bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::u32string& text() const { return text_; }
  /// The line of a character, counted from 1.
  [[nodiscard]] std::size_t line_of(std::size_t offset) const;

 private:
  std::string name_;
  std::u32string text_;
  std::vector<std::size_t> line_starts_{0};
};

/// The characters [begin, end) of a source, which must outlive the place.
struct Place {
  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] Place through(const Place& last) const { return {.source = source, .begin = begin, .end = last.end}; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t line() const { return source->line_of(begin); }
};

Diagnostic diagnose(const Place& place, std::string message, std::string fix);

}  // namespace quod
