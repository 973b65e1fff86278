// From the operands of a command to the text of a puzzle. These throw InputError.
#pragma once

#include <string>

#include "quod/options.h"

namespace quod::cli {

/// `-` is standard input.
Input read_puzzle(const std::string& path);

/// A file if there is one of this name, else a library game or an octal code.
Input read_game(const std::string& name);

}  // namespace quod::cli
