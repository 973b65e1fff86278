#pragma once

#include "console.h"

namespace quod::cli {

/// Reads statements and questions until the input ends.
Exit run_prompt(const Settings& settings, Console& console);

}  // namespace quod::cli
