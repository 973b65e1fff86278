#include "maths/wythoff.h"

namespace quod {
namespace {

/// floor(n phi) = floor((n + sqrt(5 n^2)) / 2), and the root may be rounded down first.
Integer lower(const Integer& n) { return (n + sqrt(Integer(5 * n * n))) / 2; }

/// The other number in the lost pair that holds x.
Integer partner(const Integer& x) {
  // As 1/phi = phi - 1, this many of the positive lower numbers are at most x. The rest of 1..x are upper numbers.
  const Integer lower_numbers = lower(x + 1) - (x + 1);
  return lower(lower_numbers) == x ? Integer(x + lower_numbers) : lower_numbers;
}

}  // namespace

std::optional<std::pair<Integer, Integer>> wythoff_reply(const Integer& x, const Integer& y) {
  if (x > y) {
    const auto reply = wythoff_reply(y, x);
    return reply ? std::optional(std::pair(reply->second, reply->first)) : std::nullopt;
  }
  const Integer target = lower(y - x);
  if (x == target) return std::nullopt;
  return x > target ? std::pair(target, Integer(target + y - x)) : std::pair(x, partner(x));
}

}  // namespace quod
