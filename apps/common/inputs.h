// The files and folders that a command names. These throw InputError.
#pragma once

#include <string>

#include "quod/options.h"

namespace quod::cli {

/// `-` is standard input.
Input read_puzzle(const std::string& path);

/// A file if there is one of this name, else a library game or an octal code.
Input read_game(const std::string& name);

/// Unless it is there already.
void make_folder(const std::string& path);

}  // namespace quod::cli
