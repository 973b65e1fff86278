#pragma once

#include "settings.h"

namespace quod::cli {

/// Plays against whoever types on standard input. Throws InputError.
Exit run_play(const Input& input, const Settings& settings);

}  // namespace quod::cli
