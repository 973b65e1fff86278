// Tokens that are valid, but perhaps not what was meant.
#include <algorithm>

#include "base/errors.h"
#include "lang/lexer.h"
#include "lang/spellings.h"

namespace quod {
namespace {

/// Such as 1,500 and 75%.
void warn_of_misread_numbers(const std::vector<Token>& tokens, const Budget& budget) {
  const auto is_digits = [](const Token& token, std::size_t least) {
    return token.kind == TokenKind::Number && token.text.size() >= least && token.text.size() <= 3 &&
           std::ranges::all_of(token.text, is_digit);
  };
  const auto is_symbol = [](const Token& token, std::string_view among) {
    return token.kind == TokenKind::Symbol && among.find(token.text) != std::string_view::npos;
  };
  const auto touch = [&](std::size_t i) { return tokens[i].place.end == tokens[i + 1].place.begin; };
  int depth = 0;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    depth += static_cast<int>(is_symbol(tokens[i], "([{")) - static_cast<int>(is_symbol(tokens[i], ")]}"));
    if (!is_digits(tokens[i], 1) || !touch(i) || (i > 0 && is_symbol(tokens[i - 1], ","))) continue;
    const Place place = tokens[i].place.through(tokens[i + 2].place);
    // In brackets, numbers parted by commas are too common to doubt. A leading 0 is an error anyway.
    if (depth == 0 && is_symbol(tokens[i + 1], ",") && touch(i + 1) && is_digits(tokens[i + 2], 3) &&
        tokens[i + 2].text[0] != '0') {
      budget.warn(diagnose(place, "this is read as a tuple of several numbers",
                           "to group thousands, write 1_500; for a tuple, put a space after the comma"));
    }
    if (is_symbol(tokens[i + 1], "%") && !touch(i + 1) && is_symbol(tokens[i + 2], "+-"))
      budget.warn(diagnose(place, "this `%` is read as a remainder", "for 75%, write 0.75 or 3/4"));
  }
}

/// Editors make one of three dots, which in a board or a pattern are three cells.
void warn_of_joined_dots(const std::vector<Token>& tokens, const Budget& budget) {
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::String && token.place.text().find("…") != std::string::npos)
      budget.warn(diagnose(token.place, "the `…` in this string is one character", "for three cells, type three dots"));
  }
}

}  // namespace

void warn_of_slips(const std::vector<Token>& tokens, const Budget& budget) {
  warn_of_misread_numbers(tokens, budget);
  warn_of_joined_dots(tokens, budget);
}

}  // namespace quod
