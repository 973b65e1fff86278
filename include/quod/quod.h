// The C++ API of quod.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "quod/answer.h"
#include "quod/options.h"

namespace quod {

/// One puzzle. Its questions share their work, and the time limit runs from its construction.
class Solver {
 public:
  /// Throws InputError.
  explicit Solver(const Input& input, const Options& options = {});
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// The questions in order, as answers that are still unknown.
  [[nodiscard]] std::vector<Answer> questions() const;
  /// A limit gives the status `Unknown`. Throws InputError.
  Answer answer(std::size_t question);

 private:
  class Engines;
  std::unique_ptr<Engines> engines_;
};

/// The answers to all of a puzzle's questions. Throws InputError.
std::vector<Answer> solve(const Input& input, const Options& options = {});

struct LibraryGame {
  std::string name;
  std::string summary;
  std::string text;
};

std::vector<LibraryGame> library();

/// The puzzle whose game is this library game or octal code. Throws InputError if it is neither.
Input game_named(std::string_view name);

std::string_view version();

}  // namespace quod
