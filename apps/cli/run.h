#pragma once

#include "settings.h"

namespace quod::cli {

/// Carries out a command. Throws InputError.
Exit run(const Settings& settings);

/// Whether the processes of a cluster can share it.
inline bool is_shareable(Command command) {
  return command == Command::Solve || command == Command::Ask || command == Command::Survey;
}

}  // namespace quod::cli
