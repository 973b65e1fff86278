#include "rules/questions/board_theory.h"

#include "lang/game_values.h"
#include "rules/boards/parts.h"

namespace quod {
namespace {

bool fit_one_grid(const Parts& parts) {
  return std::size_t{std::ranges::max(parts, {}, &Part::rows).rows()} * std::ranges::max(parts, {}, &Part::cols).cols <=
         kMaxGridCells;
}

}  // namespace

BoardTheory::BoardTheory(Theory& theory, const Value& position)
    : theory_(theory), facts_(theory.puzzle().facts()), form_(theory.game().board_form()), boards_(position.items()) {}

std::optional<std::size_t> BoardTheory::by_runs() {
  const auto is_row = [](const Value& board) { return Board(board.as_string()).rows() == 1; };
  if (theory_.game().table_shape() == nullptr || !std::ranges::all_of(boards_, is_row)) return std::nullopt;
  std::vector<std::size_t> runs{0};
  for (const Value& board : boards_) {
    for (const char32_t character : board.as_string() + U'/') {
      if (character == form_->alphabet[0]) ++runs.back();
      if (character != form_->alphabet[0] && runs.back() > 0) runs.push_back(0);
    }
  }
  const HeapValues& values = theory_.heap_values(std::ranges::max(runs));
  std::size_t sum = 0;
  for (const std::size_t run : runs) sum ^= values.of(Value::count(run));
  return sum;
}

/// The largest is last.
Parts BoardTheory::parts() {
  Parts all;
  for (const Value& board : boards_) {
    for (Part& part : split(*form_, part_from(*form_, Board(board.as_string())), theory_.game().budget()))
      all.push_back(std::move(part));
  }
  std::ranges::stable_sort(all, {}, &Part::size);
  return all;
}

std::optional<std::size_t> BoardTheory::nim_sum(std::span<const Part> parts) {
  std::size_t sum = 0;
  for (const Part& part : parts) {
    std::size_t nimber = 0;
    std::optional<bool> has;
    while ((has = facts_.has_nimber(part, nimber)) == false) ++nimber;
    if (!has) return std::nullopt;
    sum ^= nimber;
  }
  return sum;
}

std::optional<std::size_t> BoardTheory::nimber() {
  if (form_ == nullptr) return std::nullopt;
  if (const std::optional<std::size_t> sum = by_runs()) return sum;
  const std::optional<std::size_t> sum = nim_sum(parts());
  if (sum) theory_.puzzle().grounds().add(Method::PartNimbers);
  return sum;
}

std::optional<bool> BoardTheory::wins(Player mover) {
  if (form_ == nullptr) return std::nullopt;
  if (const std::optional<std::size_t> sum = by_runs()) return sum != 0;
  Parts all = parts();
  std::optional<bool> won;
  if (all.empty()) {
    won = false;
  } else if (theory_.game().partisan() && !fit_one_grid(all)) {
    const std::optional<Value> sum = all.size() > 1 ? value() : std::nullopt;
    return sum ? std::optional(wins_moving_first(mover, *sum, theory_.game().budget())) : std::nullopt;
  } else if (theory_.game().partisan()) {
    // Right wins a game just when Left wins its negative, which is often a question that has been answered.
    const auto negation = std::ranges::find_if(form_->symmetries, &BoardSymmetry::negates);
    const bool negate = mover == Player::Right && negation != form_->symmetries.end();
    for (std::size_t i = 0; negate && i < all.size(); ++i) all[i] = image_of(all[i], *negation);
    won = facts_.wins_sum(all, negate ? Player::Left : mover);
  } else if (const std::optional<std::size_t> rest = nim_sum(std::span(all).first(all.size() - 1))) {
    if (const std::optional<bool> balances = facts_.has_nimber(all.back(), *rest)) won = !*balances;
  }
  if (won) theory_.puzzle().grounds().add(theory_.game().partisan() ? Method::PartSums : Method::PartNimbers);
  return won;
}

std::optional<Value> BoardTheory::value() {
  if (form_ == nullptr) return std::nullopt;
  Value sum = Value::small(0);
  for (const Part& part : parts()) {
    const std::optional<Value> own = facts_.part_value(part);
    if (!own) return std::nullopt;
    sum = apply_binary(Op::Add, sum, *own, theory_.game().budget());
  }
  theory_.puzzle().grounds().add(Method::PartValues);
  return sum;
}

}  // namespace quod
