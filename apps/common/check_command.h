#pragma once

#include "console.h"

namespace quod::cli {

/// `quod check`, which is all that quod-check does.
void run_check(const Settings& settings, Console& console);

}  // namespace quod::cli
