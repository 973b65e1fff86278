#include "rules/set_system.h"

#include <algorithm>
#include <ranges>

namespace quod {

std::vector<std::vector<std::uint32_t>> sets_by_cell(std::size_t cells, const Sets& sets) {
  std::vector<std::vector<std::uint32_t>> numbers(cells);
  for (std::uint32_t number = 0; number < sets.size(); ++number) {
    for (const std::uint32_t cell : sets[number]) numbers[cell].push_back(number);
  }
  return numbers;
}

bool is_permutation(const Permutation& images, std::size_t size) {
  Permutation sorted = images;
  std::ranges::sort(sorted);
  return std::ranges::equal(sorted, std::views::iota(std::size_t{0}, size));
}

Permutation inverse_of(const Permutation& images) {
  Permutation inverse(images.size());
  for (std::uint32_t i = 0; i < images.size(); ++i) inverse[images[i]] = i;
  return inverse;
}

Sets renumbered(const Sets& sets, const Permutation& images) {
  Sets moved = sets;
  for (CellList& set : moved) {
    for (std::uint32_t& cell : set) cell = images[cell];
    std::ranges::sort(set);
  }
  std::ranges::sort(moved);
  return moved;
}

bool is_symmetry(const Permutation& images, std::size_t cells, const Sets& sets) {
  return is_permutation(images, cells) && renumbered(sets, images) == sets;
}

bool holds_a_set(const std::vector<bool>& marked, const Sets& sets) {
  return std::ranges::any_of(sets, [&](const CellList& set) {
    return std::ranges::all_of(set, [&](std::uint32_t cell) { return marked[cell]; });
  });
}

}  // namespace quod
