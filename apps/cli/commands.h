#pragma once

#include <functional>

#include "settings.h"

namespace quod::cli {

/// Reads the command line and carries it out, unless it is one such as `--help`. Returns the exit status.
int obey_command_line(int argc, char** argv, const std::function<Exit(const Settings&)>& carry_out);

}  // namespace quod::cli
