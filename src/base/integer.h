// Exact numbers, with the rounding conventions of Python.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace quod {

using Integer = mpz_class;
using Rational = mpq_class;

/// GMP cannot be interrupted and aborts when it runs out of memory, so numbers stop at about 20 million digits.
inline constexpr std::size_t kMaxIntegerBits = std::size_t{1} << 26;

/// Throws LimitReached if a number of this many bits would be too long.
void require_bits(const Integer& bits);

std::size_t bit_length(const Integer& n);
Integer floor_div(const Integer& a, const Integer& b);
Integer floor_mod(const Integer& a, const Integer& b);
Integer floor_of(const Rational& x);
Integer ceiling_of(const Rational& x);
Integer power(const Integer& base, const Integer& exponent);
/// For n >= 0; it is 0 unless k is in 0..n.
Integer binomial(const Integer& n, const Integer& k);
/// n (n-1) ... (n-k+1), for k in 0..n.
Integer falling_factorial(const Integer& n, const Integer& k);

/// The digits of n, with the middle left out if there are many.
std::string abbreviated(const Integer& n);

/// Division that rounds down. The quotient must fit.
constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) {
  const std::int64_t quotient = a / b;
  return (a % b != 0 && (a < 0) != (b < 0)) ? quotient - 1 : quotient;
}

/// The remainder with the sign of b. The quotient must fit.
constexpr std::int64_t floor_mod(std::int64_t a, std::int64_t b) {
  const std::int64_t remainder = a % b;
  return (remainder != 0 && (remainder < 0) != (b < 0)) ? remainder + b : remainder;
}

}  // namespace quod
