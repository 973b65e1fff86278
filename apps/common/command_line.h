// The parts of a command line that quod and quod-check share.
#pragma once

#include <CLI/CLI.hpp>

#include "settings.h"

namespace quod::cli {

/// Each of these makes parsing fill in the settings.
void add_operand(CLI::App& command, const std::string& name, const std::string& help, bool required,
                 Settings& settings);
void add_work_options(CLI::App& command, Settings& settings);
void add_check_options(CLI::App& command, Settings& settings);

/// Returns false if it has dealt with the request itself, as with `--help`. Throws InputError.
bool parse(CLI::App& app, int argc, char** argv);

}  // namespace quod::cli
