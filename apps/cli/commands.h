#pragma once

#include <optional>

#include "settings.h"

namespace quod::cli {

/// Nothing if it has dealt with the request itself, as with `--help`. Throws InputError.
std::optional<Settings> read_command_line(int argc, char** argv);

}  // namespace quod::cli
