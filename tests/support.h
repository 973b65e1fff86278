#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "quod/quod.h"

namespace quod::testing {

using ::testing::HasSubstr;

/// Rows of an input and what should come of it.
using Table = std::vector<std::pair<std::string, std::string>>;

inline Answer answer_to(const std::string& question, const std::string& rules = "", const Options& options = {}) {
  return solve({.name = "test", .text = rules, .question = question}, options).at(0);
}

/// The printed value, or else "unknown: DETAIL" or "LINE:COLUMN: MESSAGE; FIX".
inline std::string result_of(const Input& input) {
  try {
    const Answer answer = solve(input, {.time_limit_seconds = 120, .memory_bytes = std::size_t{4} << 30}).back();
    return answer.value.value_or("unknown: " + answer.detail);
  } catch (const InputError& error) {
    const Diagnostic& found = error.diagnostic();
    return fmt::format("{}:{}: {}; {}", found.line, found.column, found.message, found.fix);
  }
}

inline std::string ask(const std::string& question, const std::string& rules = "") {
  return result_of({.name = "test", .text = rules, .question = question});
}

inline std::string run(const std::string& text) { return result_of({.name = "test", .text = text}); }

inline void expect_answers(const std::string& rules, const Table& table) {
  for (const auto& [question, value] : table) EXPECT_EQ(ask(question, rules), value) << question;
}

inline void expect_complaints(const std::string& rules, const Table& table) {
  for (const auto& [question, part] : table) EXPECT_THAT(ask(question, rules), HasSubstr(part)) << question;
}

/// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int roll(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
  }
  std::size_t below(std::size_t bound) { return engine_() % bound; }
  bool one_in(int n) { return roll(1, n) == 1; }
  std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

 private:
  std::mt19937 engine_;
};

}  // namespace quod::testing
