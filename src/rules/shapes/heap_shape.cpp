#include "rules/shapes/heap_shape.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/errors.h"
#include "base/text.h"

namespace quod {
namespace {

constexpr std::string_view kDigits = "0123456789ABCDEF";

/// Lists the ways to complete `left` with `parts` more heaps that sum to `rest`.
bool complete(Values& left, const Integer& rest, std::size_t parts, const Integer& cap, Budget& budget,
              FunctionRef<bool(const Values&)> visit) {
  if (parts == 0) return rest != 0 || visit(left);
  const Integer least = left.empty() ? 1 : left.back().as_integer();
  const Integer first = parts == 1 ? std::max(rest, least) : least;
  const Integer last = parts == 1 ? rest : std::min(cap, floor_div(rest, parts));
  for (Integer size = first; size <= last; ++size) {
    budget.tick();
    left.push_back(Value::integer(size));
    if (!complete(left, rest - size, parts - 1, cap, budget, visit)) return false;
    left.pop_back();
  }
  return true;
}

/// A proof of a period needs the last values to have occurred in the second half before, which is quick to rule out.
bool ending_has_occurred_before(std::span<const Nimber> values) {
  if (values.size() < 64) return true;
  const std::span<const Nimber> ending = values.last(std::min<std::size_t>(values.size() / 4, 256));
  const std::span<const Nimber> earlier = values.first(values.size() - 1).subspan((values.size() / 2) - ending.size());
  return std::search(earlier.begin(), earlier.end(), ending.begin(), ending.end()) != earlier.end();
}

}  // namespace

HeapShape HeapShape::from_code(std::string_view code) {
  const auto refuse_code = [&](const char* fix) {
    refuse(fmt::format("`{}` is not a game code", printable(shortened(code, 40))), fix);
  };
  const std::size_t point = code.find('.');
  if (point > 1 || code == ".") refuse_code("write it as 0.07, .137 or 4.07, with at most one digit before the point");
  HeapShape shape;
  shape.digits.resize(1 - point);
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (i == point) continue;
    const std::size_t digit = kDigits.find(static_cast<char>(std::toupper(static_cast<unsigned char>(code[i]))));
    if (digit == std::string_view::npos) refuse_code("use the digits 0 to 7, or up to F for a hexadecimal game");
    shape.digits.push_back(static_cast<std::uint8_t>(digit));
  }
  if (shape.allows(0, 0) || shape.allows(0, 1))
    refuse_code("a move that takes nothing must split: put 0, 4, 8 or C before the point");
  while (shape.digits.size() > 1 && shape.digits.back() == 0) shape.digits.pop_back();
  return shape;
}

std::string HeapShape::name() const {
  if (unequal) return "Grundy's game";
  if (digits.size() > 12 && std::ranges::all_of(digits, [](std::uint8_t digit) { return digit == 0 || digit == 3; })) {
    std::vector<std::string> takes;
    for (const std::size_t take : takes_leaving(1)) takes.push_back(std::to_string(take));
    return fmt::format("the subtraction game {{{}}}", shortened(joined(takes, ", "), 40));
  }
  std::string code;
  for (const std::uint8_t digit : digits) code += kDigits[digit];
  code.insert(1, digits.size() == 1 ? ".0" : ".");
  return fmt::format("the {} game {}", takes_leaving(3).empty() ? "octal" : "hexadecimal", shortened(code, 40));
}

bool HeapShape::allows_move(const Integer& heap, const Values& parts) const {
  Integer take = heap;
  for (const Value& part : parts) take -= part.as_integer();
  return take >= 0 && take < digits.size() && parts.size() <= kMaxParts && allows(take.get_ui(), parts.size()) &&
         !(unequal && equal(parts[0], parts[1]));
}

std::vector<std::size_t> HeapShape::takes_leaving(std::size_t parts) const {
  std::vector<std::size_t> takes;
  for (std::size_t take = 0; take < digits.size(); ++take) {
    if (allows(take, parts)) takes.push_back(take);
  }
  return takes;
}

bool HeapShape::for_each_option(const Integer& heap, const Integer& cap, Budget& budget,
                                FunctionRef<bool(const Values&)> visit) const {
  const auto if_legal = [&](const Values& left) { return (unequal && equal(left[0], left[1])) || visit(left); };
  for (std::size_t take = 0; take < digits.size(); ++take) {
    for (std::size_t parts = 0; parts <= kMaxParts; ++parts) {
      Values left;
      if (allows(take, parts) && !complete(left, heap - take, parts, cap, budget, if_legal)) return false;
    }
  }
  return true;
}

// Guy and Smith. Let moves take at most t and leave at most s >= 2 heaps, and let m = max(preperiod, 1). If
// G(n+p) = G(n) for m <= n < sm + (s-1)p + t, it holds for all n >= m. For a larger n, the largest heap left by a
// move from n+p is at least m+p, and that from n is at least m, so changing it by p pairs off the options.
std::optional<std::size_t> HeapShape::last_heap_of_window(const Period& period) const {
  if (unequal) return std::nullopt;
  const std::size_t parts = std::ranges::any_of(digits, [](std::uint8_t digit) { return digit >= 8; }) ? 3 : 2;
  const std::size_t largest_take = digits.size() - 1;
  return (parts * (std::max<std::size_t>(period.preperiod, 1) + period.period)) + largest_take - 1;
}

std::optional<Period> HeapShape::proved_period(std::span<const Nimber> values, Budget& budget) const {
  if (unequal || !ending_has_occurred_before(values)) return std::nullopt;
  return least_period(values, budget, [&](const Period& period) {
    return (2 * (period.preperiod + period.period)) + digits.size() - 1 <= values.size() &&
           last_heap_of_window(period) < values.size();
  });
}

Nimber HeapValues::of(const Value& heap) const {
  if (heap.is_small() && static_cast<std::size_t>(heap.as_small()) < table.size()) {
    return table[static_cast<std::size_t>(heap.as_small())];
  }
  const Period& cycle = period.value();
  return table[cycle.preperiod + floor_mod(heap.as_integer() - cycle.preperiod, cycle.period).get_ui()];
}

}  // namespace quod
