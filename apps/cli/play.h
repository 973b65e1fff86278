#pragma once

#include "console.h"

namespace quod::cli {

/// Plays against whoever types on standard input. Throws InputError.
Exit run_play(const Input& input, const Settings& settings, Console& console);

}  // namespace quod::cli
