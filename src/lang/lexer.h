#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/source.h"
#include "lang/value.h"

namespace quod {

enum class TokenKind : std::uint8_t { Name, Number, String, Symbol, LineEnd, FileEnd };

struct Token {
  TokenKind kind = TokenKind::FileEnd;
  Place place;
  /// As written; for a string, its contents; for a symbol, its ASCII spelling.
  std::string text;
};

/// The tokens of a source, ending with LineEnd and FileEnd. Brackets are balanced, and hide the line ends inside.
std::vector<Token> tokenize(const Source& source);

/// The exact value of a number token.
Value number_value(const Token& token);

}  // namespace quod
