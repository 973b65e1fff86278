#include "settings.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>
#include <iostream>

#include "quantities.h"
#include "quod/quod.h"

namespace quod::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  quod solve examples/hip.quod            answer every `ask` in a file
  quod solve puzzle.quod --set n=12       with one `let` replaced
  quod ask 0.07 'period()'                one question on an octal game
  quod ask nim 'winning_moves(3, 4, 5)'   or on a library game

Exit status: 0 answered, 1 an `expect` failed, 2 bad input, 3 a limit was reached.)";

/// Numbers are taken as text, since CLI11 reads 010 as 8 and -1 as a huge number.
struct Quantities {
  std::optional<std::string> threads;
  std::optional<std::string> time_limit;
  std::optional<std::string> memory;
};

void add_work_options(CLI::App& command, Settings& settings, Quantities& quantities) {
  command.add_option("--set", settings.replacements, "Replace a `let`; may be repeated")
      ->type_name("NAME=EXPR")
      ->allow_extra_args(false);
  command.add_flag("--json", settings.json, "Print one JSON object for each file");
  command.add_flag("-q,--quiet", settings.quiet, "Print only the values, and no progress or warnings");
  command.add_option("--threads", quantities.threads, "Use at most this many threads")->type_name("N");
  command.add_option("--time-limit", quantities.time_limit, "Give up on a file after this long")->type_name("SECONDS");
  command.add_option("--memory", quantities.memory, "Give up rather than use more, as in 500M or 4G")
      ->type_name("SIZE");
}

[[noreturn]] void refuse_usage(const CLI::App& app, const CLI::ParseError& error, const std::string& first_word) {
  if (!app.get_subcommands().empty()) {
    const std::string command = app.get_subcommands()[0]->get_name();
    const char* advice = command == "ask" ? "put the question in quotes; " : "";
    if (first_word.starts_with('-')) advice = "put options after the command; ";
    throw InputError({.message = error.what(), .fix = fmt::format("{}`quod {} --help` shows how", advice, command)});
  }
  throw InputError(
      {.message = fmt::format("`{}` is not a command", first_word),
       .fix = first_word.ends_with(".quod") ? "write: quod solve " + first_word : "`quod --help` lists the commands"});
}

}  // namespace

int code_of(Exit exit) {
  constexpr int kSoftwareError = 70;  // As in sysexits.h.
  return std::array{0, 3, 1, 2, kSoftwareError}.at(static_cast<std::size_t>(exit));
}

std::variant<Settings, Exit> read_command_line(int argc, char** argv) {
  Settings settings;
  Quantities quantities;
  CLI::App app("quod: an exact solver for combinatorial games and puzzles.", "quod");
  app.footer(kExamples)->require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("quod {}", version()));

  CLI::App* solve = app.add_subcommand("solve", "Answer every `ask` in the files");
  solve->add_option("FILE", settings.operands, "Puzzle files; - is standard input")->required()->type_name("");
  add_work_options(*solve, settings, quantities);

  // Plain strings, as CLI11 would split a list operand such as [1, 2] at its commas.
  std::array<std::optional<std::string>, 2> words;
  CLI::App* ask = app.add_subcommand("ask", "Answer one question");
  ask->add_option("GAME", words[0], "A library game, an octal code or a file; may be left out")->type_name("");
  ask->add_option("EXPR", words[1], "The question, in quotes; put -- before one that starts with a minus")
      ->type_name("");
  add_work_options(*ask, settings, quantities);

  CLI::App* games = app.add_subcommand("games", "List the library, or print one game's rules");
  games->add_option("NAME", words[0], "A library game")->type_name("");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::Answered;
  } catch (const CLI::ParseError& error) {
    refuse_usage(app, error, argc > 1 ? argv[1] : "");
  }
  if (app.get_subcommands().empty()) {
    std::cout << app.help();
    return Exit::Answered;
  }
  if (ask->parsed()) settings.command = Command::Ask;
  if (games->parsed()) settings.command = Command::Games;
  for (const std::optional<std::string>& word : words) {
    if (word) settings.operands.push_back(*word);
  }
  if (quantities.threads) settings.options.threads = read_thread_count(*quantities.threads);
  if (quantities.time_limit) settings.options.time_limit_seconds = read_seconds(*quantities.time_limit);
  if (quantities.memory) settings.options.memory_bytes = read_size(*quantities.memory);
  return settings;
}

}  // namespace quod::cli
