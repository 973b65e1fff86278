// Number tokens: 12, 1_000, 0.75, 1e9, 2.5e-3, 0xFF, 0b101, 0o17.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/errors.h"
#include "base/text.h"
#include "lang/lexer.h"

namespace quod {
namespace {

constexpr long kMaxExponent = 10'000'000;

[[noreturn]] void refuse_number(const Token& token) {
  refuse_at(token.place, fmt::format("`{}` is not a number", shortened(token.text, 40)),
            "write numbers as 12, 0.75, 3/4 or 1e9, and products with `*`, as in 2*n");
}

/// Digits, with single underscores between them.
Integer digits_value(const Token& token, std::string digits, int base) {
  const bool stray_underscore =
      digits.starts_with('_') || digits.ends_with('_') || digits.find("__") != std::string::npos;
  std::erase(digits, '_');
  Integer value;
  if (stray_underscore || digits.empty() ||
      !std::ranges::all_of(digits, [](unsigned char c) { return std::isalnum(c) != 0; }) ||
      value.set_str(digits, base) != 0) {
    refuse_number(token);
  }
  return value;
}

Integer exponent_value(const Token& token, const std::string& text) {
  const bool has_sign = text.starts_with('-') || text.starts_with('+');
  const Integer size = digits_value(token, text.substr(has_sign ? 1 : 0), 10);
  if (size > kMaxExponent) refuse_at(token.place, "this exponent is too large", "keep it within 10,000,000");
  return text.starts_with('-') ? Integer(-size) : size;
}

}  // namespace

Value number_value(const Token& token) {
  const std::string& text = token.text;
  if (text.size() > kMaxExponent) refuse_at(token.place, "this number is too long", "keep it within 10,000,000 digits");
  if (text.size() > 1 && text[0] == '0') {
    const int letter = std::tolower(static_cast<unsigned char>(text[1]));
    for (const auto& [prefix, base] : {std::pair{'x', 16}, {'o', 8}, {'b', 2}}) {
      if (letter == prefix) return Value::integer(digits_value(token, text.substr(2), base));
    }
    if (text.find_first_not_of("0123456789_") == std::string::npos) {
      refuse_at(
          token.place, "a number may not start with 0",
          text.size() == 3 ? "to group thousands, write 1_000_000 or 1e6, with no commas" : "drop the leading zeros");
    }
  }
  const std::size_t e = text.find_first_of("eE");
  const std::string mantissa = text.substr(0, e);
  const std::size_t point = std::min(mantissa.find('.'), mantissa.size());
  const std::string decimals = mantissa.substr(std::min(point + 1, mantissa.size()));
  const Integer digits = digits_value(token, mantissa.substr(0, point) + decimals, 10);
  Integer exponent = e == std::string::npos ? 0 : exponent_value(token, text.substr(e + 1));
  exponent -= std::ranges::count_if(decimals, [](char c) { return c != '_'; });
  const Integer scale = power(10, abs(exponent));
  return exponent >= 0 ? Value::integer(digits * scale) : Value::fraction(Rational(digits) / scale);
}

}  // namespace quod
