#include "lang/library.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "base/text.h"

namespace quod {

const LibraryEntry* find_in_library(std::string_view name) {
  const auto plain = [](unsigned char c) { return c == '_' ? '-' : std::tolower(c); };
  for (const LibraryEntry& entry : library_entries()) {
    if (std::ranges::equal(entry.name, name, {}, plain, plain)) return &entry;
  }
  return nullptr;
}

std::string library_suggestion(std::string_view name) {
  std::vector<std::string> names;
  for (const LibraryEntry& entry : library_entries()) names.emplace_back(entry.name);
  std::optional<std::string> near = closest_word(name, names);
  const auto longer = std::ranges::find_if(names, [&](const std::string& known) { return known.starts_with(name); });
  if (!near && longer != names.end()) near = *longer;
  return near ? "did you mean `" + *near + "`?" : "`quod games` lists the library";
}

}  // namespace quod
