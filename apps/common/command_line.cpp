#include "command_line.h"

#include <fmt/core.h>

#include "quantities.h"

namespace quod::cli {
namespace {

[[noreturn]] void refuse_usage(const CLI::App& app, const CLI::ParseError& error, const std::string& first_word) {
  if (app.get_subcommands({}).empty())
    throw InputError({.message = error.what(), .fix = fmt::format("`{} --help` shows how", app.get_name())});
  if (app.get_subcommands().empty() && first_word.starts_with('-')) {
    throw InputError(
        {.message = "options need a command", .fix = "write `quod solve FILE OPTIONS` or `quod prompt OPTIONS`"});
  }
  if (app.get_subcommands().empty()) {
    throw InputError({.message = fmt::format("`{}` is not a command", first_word),
                      .fix = first_word.ends_with(".quod") ? "write: quod solve " + first_word
                                                           : "`quod --help` lists the commands"});
  }
  const std::string command = app.get_subcommands()[0]->get_name();
  const char* advice = command == "ask" ? "put the question in quotes; " : "";
  if (first_word.starts_with('-')) advice = "put options after the command; ";
  throw InputError({.message = error.what(), .fix = fmt::format("{}`quod {} --help` shows how", advice, command)});
}

}  // namespace

// One at a time, as CLI11 would split a list operand such as [1, 2] at its commas.
void add_operand(CLI::App& command, const std::string& name, const std::string& help, bool required,
                 Settings& settings) {
  command
      .add_option_function<std::string>(
          name, [&](const std::string& word) { settings.operands.push_back(word); }, help)
      ->required(required)
      ->type_name("");
}

void add_work_options(CLI::App& command, Settings& settings) {
  // Numbers are taken as text, since CLI11 reads 010 as 8 and -1 as a huge number.
  const auto add_quantity = [&](const char* name, const char* unit, const char* help, auto& target, auto read) {
    command
        .add_option_function<std::string>(
            name, [&target, read](const std::string& text) { target = read(text); }, help)
        ->type_name(unit);
  };
  command.add_option("--set", settings.replacements, "Replace a `let`; may be repeated")
      ->type_name("NAME=EXPR")
      ->allow_extra_args(false);
  command.add_flag("--json", settings.json, "Print one JSON object for each file");
  command.add_flag("-q,--quiet", settings.quiet, "Print only the values, and no progress or warnings");
  add_quantity("--threads", "N", "Use at most this many threads", settings.options.threads, read_thread_count);
  add_quantity("--time-limit", "SECONDS", "Give up on a file after this long", settings.options.time_limit_seconds,
               read_seconds);
  add_quantity("--memory", "SIZE", "Give up rather than use more, as in 500M or 4G", settings.options.memory_bytes,
               read_size);
}

void add_check_options(CLI::App& command, Settings& settings) {
  add_operand(command, "FILE", "The puzzle, a library game or an octal code; - is standard input", true, settings);
  add_operand(command, "PROOF", "What `quod solve --proof` wrote", true, settings);
  command.add_option("--ask", settings.question, "The one question that the proof answers, in place of the puzzle's")
      ->type_name("EXPR");
  command.add_flag("--explain", settings.tells_argument, "Also tell the argument in a few sentences");
  add_work_options(command, settings);
}

bool parse(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    refuse_usage(app, error, argc > 1 ? argv[1] : "");
  }
}

}  // namespace quod::cli
