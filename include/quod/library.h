// The games that come with quod.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "quod/options.h"

namespace quod {

struct LibraryGame {
  std::string name;
  std::string summary;
  std::string text;
};

std::vector<LibraryGame> library();

/// The puzzle whose game is this library game or octal code. Throws InputError if it is neither.
Input game_named(std::string_view name);

}  // namespace quod
