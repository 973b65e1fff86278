#include "base/integer.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.h"

namespace quod {

void require_bits(const Integer& bits) {
  if (bits > kMaxIntegerBits) {
    throw LimitReached(Limit::Size, "a number would have more than 20 million digits");
  }
}

std::size_t bit_length(const Integer& n) { return n == 0 ? 0 : mpz_sizeinbase(n.get_mpz_t(), 2); }

Integer floor_div(const Integer& a, const Integer& b) {
  Integer quotient;
  mpz_fdiv_q(quotient.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
  return quotient;
}

Integer floor_mod(const Integer& a, const Integer& b) {
  Integer remainder;
  mpz_fdiv_r(remainder.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
  return remainder;
}

Integer floor_of(const Rational& x) { return floor_div(x.get_num(), x.get_den()); }

Integer ceiling_of(const Rational& x) { return -floor_div(-x.get_num(), x.get_den()); }

Integer power(const Integer& base, const Integer& exponent) {
  if (exponent == 0) return 1;
  if (abs(base) <= 1) return mpz_odd_p(exponent.get_mpz_t()) != 0 ? base : Integer(base * base);
  require_bits((bit_length(base) - 1) * exponent);
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
  return result;
}

Integer binomial(const Integer& n, const Integer& k) {
  const Integer fewer = std::min(k, Integer(n - k));
  if (fewer <= 0) return fewer == 0 ? 1 : 0;
  require_bits(fewer * bit_length(n / fewer));
  Integer result;
  // Where k is much the smaller, GMP's method for a word takes quadratic time.
  if (n.fits_ulong_p() && (fewer < 1000 || 16 * fewer > n)) {
    mpz_bin_uiui(result.get_mpz_t(), n.get_ui(), fewer.get_ui());
  } else {
    mpz_bin_ui(result.get_mpz_t(), n.get_mpz_t(), fewer.get_ui());
  }
  return result;
}

Integer falling_factorial(const Integer& n, const Integer& k) {
  require_bits(k * bit_length(n));
  return binomial(n, k) * Integer::factorial(k);
}

std::string abbreviated(const Integer& n) {
  std::string digits = n.get_str();
  if (digits.size() <= 30) return digits;
  return fmt::format("{}…{} ({} digits)", digits.substr(0, 6), digits.substr(digits.size() - 6),
                     digits.size() - (n < 0 ? 1 : 0));
}

}  // namespace quod
