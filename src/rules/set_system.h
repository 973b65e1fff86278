// Sets of numbered cells, and their symmetries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace quod {

using CellList = std::vector<std::uint32_t>;
/// Ascending and distinct, as are the cells in each.
using Sets = std::vector<CellList>;
/// Item i is the image of i.
using Permutation = std::vector<std::uint32_t>;

struct SetSystem {
  std::size_t cells = 0;
  Sets sets;

  auto operator<=>(const SetSystem&) const = default;
};

/// For each cell, the numbers of the sets that hold it.
std::vector<std::vector<std::uint32_t>> sets_by_cell(std::size_t cells, const Sets& sets);

bool is_permutation(const Permutation& images, std::size_t size);
Permutation inverse_of(const Permutation& images);
/// Whether it permutes the cells so that each set goes to a set.
bool is_symmetry(const Permutation& images, std::size_t cells, const Sets& sets);
/// The sets with each cell replaced by its image, and put in order again.
Sets renumbered(const Sets& sets, const Permutation& images);

/// Whether the marked cells include a whole set.
bool holds_a_set(const std::vector<bool>& marked, const Sets& sets);

}  // namespace quod
