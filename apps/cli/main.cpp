#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <iostream>

#include "console.h"
#include "inputs.h"
#include "quod/quod.h"
#include "settings.h"
#include "watchdog.h"

namespace quod::cli {
namespace {

/// Answers one puzzle. Returns false if the user interrupted it.
bool run_puzzle(const std::string& name, const std::function<Input()>& read, const Settings& settings,
                Console& console) {
  console.begin_file(name);
  try {
    Input input = read();
    input.settings = settings.replacements;
    Options options = settings.options;
    options.cancel = &catch_interrupts();
    options.on_progress = [&](const std::string& text) { console.progress(text); };
    options.on_warning = [&](const Diagnostic& warning) { console.warn(warning); };
    const Watchdog watchdog(console, *options.cancel, options.time_limit_seconds);
    Solver solver(input, options);
    const std::vector<Answer> questions = solver.questions();
    if (questions.empty())
      console.warn({.message = input.name + " asks nothing", .fix = "add a line such as `ask wins(10)`"});
    console.expect_answers(questions);
    for (std::size_t i = 0; i < questions.size(); ++i) console.answer(solver.answer(i));
    console.end_file();
    return !*options.cancel;
  } catch (const InputError& error) {
    console.fail(error.diagnostic());
    console.end_file();
    return true;
  }
}

Input question_asked(const std::vector<std::string>& operands) {
  const bool only_a_game = operands.size() == 1 && std::ranges::count(library(), operands[0], &LibraryGame::name) > 0;
  if (operands.empty() || only_a_game)
    throw InputError({.message = "`ask` needs a question", .fix = "write: quod ask nim 'wins(3, 4, 5)'"});
  Input input = operands.size() == 2 ? read_game(operands[0]) : Input{.name = "<question>"};
  input.question = operands.back();
  return input;
}

void list_games(const std::vector<std::string>& operands) {
  const std::string wanted = operands.empty() ? "" : game_named(operands[0]).name;
  for (const LibraryGame& game : library()) {
    if (wanted.empty()) std::cout << fmt::format("{:19}{}\n", game.name, game.summary);
    if (wanted == game.name) std::cout << game.text;
  }
}

Exit run(const Settings& settings) {
  Console console(settings);
  const std::vector<std::string>& operands = settings.operands;
  switch (settings.command) {
    case Command::Games: list_games(operands); break;
    case Command::Ask:
      run_puzzle(
          operands.size() == 2 ? operands[0] : "<question>", [&] { return question_asked(operands); }, settings,
          console);
      break;
    case Command::Solve:
      for (const std::string& path : operands) {
        if (!run_puzzle(path, [&] { return read_puzzle(path); }, settings, console)) break;
      }
      break;
  }
  return console.exit();
}

}  // namespace
}  // namespace quod::cli

int main(int argc, char** argv) {
  using namespace quod::cli;
  try {
    const std::variant<Settings, Exit> request = read_command_line(argc, argv);
    const Settings* settings = std::get_if<Settings>(&request);
    return code_of(settings != nullptr ? run(*settings) : std::get<Exit>(request));
  } catch (const quod::InputError& error) {
    std::cerr << quod::render_text(error.diagnostic(), "error");
    return code_of(Exit::BadInput);
  } catch (const std::exception& fault) {
    std::cerr << "quod: internal error: " << fault.what()
              << "\n  this is a fault in quod; please report it with the puzzle\n";
    return code_of(Exit::Fault);
  }
}
