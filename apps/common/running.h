// Running a command, and ending the process with the right status.
#pragma once

#include <functional>

#include "console.h"

namespace quod::cli {

/// The exit status of a program, after reporting anything that it throws.
int exit_status_of(const std::function<Exit()>& program);

/// The settings' options, with progress and warnings sent to the console.
Options options_for(const Settings& settings, Console& console);

}  // namespace quod::cli
