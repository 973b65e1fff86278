#include "line_editor.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>

namespace quod::cli {
namespace {

constexpr int kHistoryLines = 1000;

/// In the user's state folder; empty if there is none.
std::string history_path() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  if (state == nullptr && home == nullptr) return "";
  const std::filesystem::path folder =
      (state != nullptr ? std::filesystem::path(state) : std::filesystem::path(home) / ".local/state") / "quod";
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  return failure ? "" : folder / "history";
}

EditLine* open_editor() {
  std::setlocale(LC_CTYPE, "");
  return el_init("quod", stdin, stdout, stderr);
}

extern "C" void ignore_signal(int /*signal*/) {}

}  // namespace

LineEditor::LineEditor(Completions completions) : completions_(std::move(completions)) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return;
  history_file_ = history_path();
  editor_ = open_editor();
  history_ = history_init();
  HistEvent event;
  history(history_, &event, H_SETSIZE, kHistoryLines);
  history(history_, &event, H_SETUNIQUE, 1);
  history(history_, &event, H_LOAD, history_file_.c_str());
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return owner(editor).prompt_.c_str(); });
  el_set(editor_, EL_ADDFN, "complete", "Complete a name", complete);
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
}

LineEditor::~LineEditor() {
  if (!is_on_terminal()) return;
  el_end(editor_);
  history_end(history_);
}

LineEditor& LineEditor::owner(EditLine* editor) {
  void* data = nullptr;
  el_get(editor, EL_CLIENTDATA, &data);
  return *static_cast<LineEditor*>(data);
}

/// Inserts what all the candidates share, or lists them if that is nothing.
unsigned char LineEditor::complete(EditLine* editor, int /*key*/) {
  const LineInfo* line = el_line(editor);
  const char* start = line->cursor;
  while (start > line->buffer && (std::isalnum(static_cast<unsigned char>(start[-1])) != 0 || start[-1] == '_'))
    --start;
  const std::string prefix(start, line->cursor);
  const std::vector<std::string> words = owner(editor).completions_(prefix);
  if (words.empty()) return CC_ERROR;
  const std::string shared(words[0].begin(), std::ranges::mismatch(words[0], words.back()).in1);
  if (shared.size() > prefix.size())
    return el_insertstr(editor, shared.substr(prefix.size()).c_str()) == 0 ? CC_REFRESH : CC_ERROR;
  std::cout << '\n';
  for (const std::string& word : words) std::cout << word << "  ";
  std::cout << '\n' << std::flush;
  return CC_REDISPLAY;
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
  if (std::string line; !is_on_terminal()) return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
  prompt_ = prompt;
  // While a line is typed, Ctrl-C only interrupts the read, and SIGTERM ends the program.
  struct sigaction action{};
  action.sa_handler = ignore_signal;
  sigaction(SIGINT, &action, nullptr);
  std::signal(SIGTERM, SIG_DFL);
  int length = 0;
  errno = 0;
  const char* text = el_gets(editor_, &length);
  if (text == nullptr) {
    const bool interrupted = errno == EINTR;
    std::cout << '\n';
    return interrupted ? std::optional<std::string>("") : std::nullopt;
  }
  std::string line(text);
  if (line.ends_with('\n')) line.pop_back();
  if (HistEvent event; !line.empty()) {
    history(history_, &event, H_ENTER, line.c_str());
    history(history_, &event, H_SAVE, history_file_.c_str());
  }
  return line;
}

}  // namespace quod::cli
