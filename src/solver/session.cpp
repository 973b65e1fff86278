#include "quod/session.h"

#include <algorithm>

#include "base/errors.h"
#include "base/sorting.h"
#include "lang/lexer.h"
#include "lang/statement_parser.h"
#include "rules/rule_checks.h"

namespace quod {
namespace {

constexpr const char* kName = "<prompt>";

bool reads_as_expression(const Source& source) try {
  Budget budget;
  parse_question(source, budget);
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace

Session::Session(Options options)
    : options_(std::move(options)), solver_(std::make_unique<Solver>(Input{.name = kName}, options_)) {}

bool Session::is_unfinished(const std::string& text) try {
  if (text.ends_with('\\')) return true;
  Budget budget;
  return ends_inside_bracket(Source(kName, text), budget);
} catch (const InputError&) {
  return false;  // No further line could mend it.
}

std::string Session::file_of(const std::vector<Statement>& statements) {
  std::string text;
  for (const Statement& statement : statements) text += statement.text + "\n";
  return text;
}

std::string Session::rules() const { return file_of(statements_); }

std::optional<Answer> Session::enter(const std::string& text) {
  const Source source(kName, text);
  Budget budget({.memory_bytes = options_.memory_bytes});
  const Token first = tokenize(source, budget)[0];
  if (first.kind == TokenKind::LineEnd) return std::nullopt;
  // `move (x, y)` would also read as a call, and `start + 1` as a sum; it is one only if the user has such a name.
  const bool keyword = first.kind == TokenKind::Name && std::ranges::count(kKeywords, first.text) > 0 &&
                       (std::ranges::count(solver_->names(), first.text) == 0 || !reads_as_expression(source));
  if (!keyword) return solver_->ask(text);
  if (first.text == "expect") refuse_at(first.place, "`expect` is for files", "compare here with `==`");
  const Statements parsed = parse_file(source, budget);
  if (!parsed.questions.empty()) return solver_->ask(parsed.questions[0].text);

  Statement added{.text = text, .is_rule = parsed.definitions.empty()};
  if (!parsed.definitions.empty()) added.topic = "let " + parsed.definitions[0].signature.name;
  if (parsed.stuck || parsed.start) added.topic = first.text;
  const bool new_game = parsed.position || parsed.used;
  std::vector<Statement> statements = statements_;
  std::erase_if(statements, [&](const Statement& old) {
    return (new_game && old.is_rule) || (!added.topic.empty() && old.topic == added.topic);
  });
  statements.push_back(std::move(added));

  Options options = options_;
  options.on_warning = [tell = options_.on_warning](const Diagnostic& warning) {
    if (tell && warning.message != kNoMovesWarning) tell(warning);  // They are yet to be typed.
  };
  solver_ = std::make_unique<Solver>(Input{.name = kName, .text = file_of(statements)}, options);
  statements_ = std::move(statements);
  return std::nullopt;
}

std::vector<std::string> Session::completions(const std::string& prefix) const {
  std::vector<std::string> words = solver_->names();
  words.insert(words.end(), kKeywords.begin(), kKeywords.end());
  for (const LibraryGame& game : library()) words.push_back(game.name);
  std::erase_if(words, [&](const std::string& word) { return !word.starts_with(prefix); });
  sort_once_each(words);
  return words;
}

}  // namespace quod
