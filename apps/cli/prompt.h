#pragma once

#include "settings.h"

namespace quod::cli {

/// Reads statements and questions until the input ends.
Exit run_prompt(const Settings& settings);

}  // namespace quod::cli
