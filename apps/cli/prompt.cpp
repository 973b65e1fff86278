#include "prompt.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "line_editor.h"
#include "quod/session.h"
#include "running.h"
#include "watchdog.h"

namespace quod::cli {
namespace {

constexpr const char* kHelp = R"(Type rules, `let`s and questions, one to a line. An expression alone is a question.
  use nim                     start from a library game, or write your own:
  heap n                      what a position is; this begins a new game
  move n-k for k in 1..3      a rule
  losing(0..20)               a question
Tab completes names, and Ctrl-C stops a question. :rules shows the rules so far, :help this text, and :quit leaves.
)";

/// One statement, which may run over several lines. An empty line ends it anyway.
std::optional<std::string> read_statement(std::optional<LineEditor>& editor) {
  const auto read_line = [&](const char* prompt) -> std::optional<std::string> {
    if (editor) return editor->read(prompt);
    std::string line;
    return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  };
  std::optional<std::string> text = read_line("quod> ");
  while (text && Session::is_unfinished(*text)) {
    const std::optional<std::string> more = read_line("  ... ");
    if (!more || more->empty()) break;
    *text += "\n" + *more;
  }
  return text;
}

}  // namespace

Exit run_prompt(const Settings& settings) {
  if (!settings.replacements.empty())
    throw InputError(
        {.message = "the prompt has no `let` for --set to replace", .fix = "type `let NAME = …` at the prompt"});
  Console console(settings);
  Options options = options_for(settings, console);
  options.cancel = &catch_interrupts();
  Session session(options);
  std::optional<LineEditor> editor;
  if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0) {
    editor.emplace([&](const std::string& prefix) { return session.completions(prefix); });
    std::cout << "quod " << version() << ". Type :help for a short guide.\n";
  }
  while (const std::optional<std::string> text = read_statement(editor)) {
    const auto bare = [&](const char* word) {
      return *text == word && std::ranges::count(session.completions(word), word) == 0;
    };
    if (*text == ":quit" || *text == ":q" || bare("quit") || bare("exit")) break;
    if (text->starts_with(':') || bare("help")) {
      std::cout << (*text == ":rules" ? session.rules() : kHelp) << std::flush;
      continue;
    }
    if (editor) catch_interrupts() = false;
    console.begin_file("<prompt>");
    try {
      std::optional<Answer> answer = session.enter(*text);
      if (!answer) continue;
      console.answer(std::move(*answer));
    } catch (const InputError& error) {
      console.fail(error.diagnostic());
    } catch (const Unfinished& limit) {
      console.fail(unfinished(limit), Exit::Limit);
    }
    console.end_file();
    if (!editor && *options.cancel) break;
  }
  return editor ? Exit::Answered : console.exit();
}

}  // namespace quod::cli
