// The games in `games/`, which the build puts inside the program.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace quod {

struct LibraryEntry {
  std::string_view name;
  std::string_view text;
};

/// In alphabetical order.
std::span<const LibraryEntry> library_entries();

/// Case does not matter, and `_` stands for `-`.
const LibraryEntry* find_in_library(std::string_view name);

/// What to do about a name that is not in the library.
std::string library_suggestion(std::string_view name);

}  // namespace quod
