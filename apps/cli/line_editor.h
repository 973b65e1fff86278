// Lines from standard input. A terminal gets a prompt, history and completion, by libedit.
#pragma once

#include <histedit.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace quod::cli {

class LineEditor {
 public:
  using Completions = std::function<std::vector<std::string>(const std::string& prefix)>;

  explicit LineEditor(Completions completions);
  ~LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  [[nodiscard]] bool is_on_terminal() const { return editor_ != nullptr; }
  /// Nothing at the end of input. Ctrl-C gives an empty line.
  std::optional<std::string> read(const std::string& prompt);

 private:
  static LineEditor& owner(EditLine* editor);
  static unsigned char complete(EditLine* editor, int key);

  Completions completions_;
  std::string prompt_;
  std::string history_file_;
  EditLine* editor_ = nullptr;
  History* history_ = nullptr;
};

}  // namespace quod::cli
