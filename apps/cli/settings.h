// What the command line asks for.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "quod/options.h"

namespace quod::cli {

/// In rising order of precedence, which is not that of the codes.
enum class Exit : std::uint8_t { Answered, Limit, Contradicted, BadInput, Fault };

int code_of(Exit exit);

enum class Command : std::uint8_t { Solve, Ask, Games };

struct Settings {
  Command command = Command::Solve;
  /// Files for `solve`; the game, if any, and the question for `ask`; perhaps a name for `games`.
  std::vector<std::string> operands;
  std::vector<std::string> replacements;
  Options options;
  bool json = false;
  bool quiet = false;
};

/// Gives an exit instead if it has dealt with the request itself, as with `--help`. Throws InputError.
std::variant<Settings, Exit> read_command_line(int argc, char** argv);

}  // namespace quod::cli
