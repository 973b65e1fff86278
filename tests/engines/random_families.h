#pragma once

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "rules/set_system.h"
#include "support.h"

namespace quod::testing {

inline Permutation shuffled_cells(std::size_t cells, Dice& dice) {
  Permutation order(cells);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = cells; i > 1; --i) std::swap(order[i - 1], order[dice.below(i)]);
  return order;
}

/// Cycles of this length, as far as they fit.
inline Permutation random_cycles(std::size_t cells, std::size_t length, Dice& dice) {
  const Permutation order = shuffled_cells(cells, dice);
  Permutation images(cells);
  for (std::size_t i = 0; i < cells; ++i) {
    const std::size_t start = i - (i % length);
    images[order[i]] = start + length <= cells ? order[start + ((i + 1) % length)] : order[i];
  }
  return images;
}

/// Two thirds of these are closed under a random permutation, so that they have symmetries.
inline SetSystem random_family(Dice& dice, std::size_t cells, std::size_t most_sets, int largest_set) {
  const auto length = static_cast<std::size_t>(dice.one_in(3) ? 1 : dice.one_in(2) ? 2 : dice.roll(2, 5));
  const Permutation symmetry = random_cycles(cells, length, dice);
  const int least_set = dice.roll(2, largest_set);
  std::set<CellList> sets;
  for (std::size_t count = dice.below(most_sets + 1); count > 0; count -= std::min(count, length)) {
    CellList set = shuffled_cells(cells, dice);
    set.resize(std::min(cells, static_cast<std::size_t>(dice.one_in(40) ? 1 : dice.roll(least_set, largest_set))));
    for (std::size_t turn = 0; turn < length; ++turn) {
      std::ranges::sort(set);
      sets.insert(set);
      for (std::uint32_t& cell : set) cell = symmetry[cell];
    }
  }
  return {.cells = cells, .sets = {sets.begin(), sets.end()}};
}

/// Defines `sets` and `cells` in a puzzle.
inline std::string lets_for(const SetSystem& system) {
  std::string text = "let sets = [";
  for (const CellList& set : system.sets) text += fmt::format("set([{}]), ", fmt::join(set, ", "));
  return text + fmt::format("]\nlet cells = 0..{}\n", system.cells - 1);
}

inline bool holds_a_set(std::uint64_t owned, const Sets& sets) {
  return std::ranges::any_of(sets, [owned](const CellList& set) {
    return std::ranges::all_of(set, [owned](std::uint32_t cell) { return ((owned >> cell) & 1) != 0; });
  });
}

}  // namespace quod::testing
