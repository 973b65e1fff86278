#pragma once

#include <CLI/CLI.hpp>

namespace quod::cli {

/// Adds the hidden option `--describe man|bash|zsh`, which prints a man page or completions for the app's commands.
void add_manual_options(CLI::App& app);

}  // namespace quod::cli
