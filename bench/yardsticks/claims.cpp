// Alpha-beta on bitboards, with forced moves and a table that knows the symmetries of the grid.
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <sstream>
#include <vector>

#include "yardsticks.h"

namespace yardstick {
namespace {

/// The mover's cells in the low half, and the other's in the high half.
using Key = std::uint64_t;
using Images = std::array<Key, 8>;

class Search {
 public:
  Search(bool avoid, unsigned rows, unsigned cols, std::vector<std::uint32_t> sets)
      : avoid_(avoid), sets_(std::move(sets)), images_(std::size_t{rows} * cols) {
    for (unsigned cell = 0; cell < rows * cols; ++cell) {
      for (unsigned turn = 0; turn < 8; ++turn) {
        const unsigned row = turn % 2 == 0 ? cell / cols : rows - 1 - (cell / cols);
        const unsigned col = turn % 4 < 2 ? cell % cols : cols - 1 - (cell % cols);
        images_[cell][turn] = Key{1} << (turn >= 4 && rows == cols ? (col * cols) + row : (row * cols) + col);
      }
    }
  }

  /// Whether the mover can get at least this result: 1 is a win and 0 a draw.
  bool reaches(const Images& position, int goal) {
    const auto own = static_cast<std::uint32_t>(position[0]);
    const auto other = static_cast<std::uint32_t>(position[0] >> 32);
    auto free = static_cast<std::uint32_t>(((Key{1} << images_.size()) - 1) & ~(own | other));
    if (free == 0) return goal == 0;
    const std::uint32_t completing = last_cells(own, other);
    if (!avoid_ && completing != 0) return true;
    const std::uint32_t blocking = avoid_ ? 0 : last_cells(other, own);
    free = blocking != 0 ? blocking : free & ~completing;

    if (!avoid_) {
      // Only cells in a set that is still open to the attacker, or to the other player, are worth a move.
      const std::uint32_t attacked = open_cells(goal == 1 ? other : own);
      if (attacked == 0) return goal == 0;
      if (blocking == 0) free &= attacked | open_cells(goal == 1 ? own : other);
    }

    auto& table = tables_.at(static_cast<std::size_t>(goal));
    const Key key = std::ranges::min(position);
    if (const auto known = table.find(key); known != table.end()) return known->second;
    bool reached = false;
    for (const unsigned cell : in_order(free, own, other)) {
      Images next{};
      for (std::size_t i = 0; i < next.size(); ++i) next[i] = std::rotl(position[i] | images_[cell][i], 32);
      reached = !reaches(next, 1 - goal);
      if (reached) break;
    }
    return table[key] = reached;
  }

 private:
  [[nodiscard]] std::uint32_t last_cells(std::uint32_t player, std::uint32_t opponent) const {
    std::uint32_t cells = 0;
    for (const std::uint32_t set : sets_) {
      if ((set & opponent) == 0 && std::has_single_bit(set & ~player)) cells |= set & ~player;
    }
    return cells;
  }

  [[nodiscard]] std::uint32_t open_cells(std::uint32_t opponent) const {
    std::uint32_t cells = 0;
    for (const std::uint32_t set : sets_) cells |= (set & opponent) == 0 ? set : 0;
    return cells;
  }

  /// By the Erdős–Selfridge weight of the open sets through each cell.
  [[nodiscard]] std::vector<unsigned> in_order(std::uint32_t free, std::uint32_t own, std::uint32_t other) const {
    std::array<int, 32> weights{};
    for (const std::uint32_t set : sets_) {
      const int mine = (set & other) == 0 ? 1 << std::popcount(set & own) : 0;
      const int theirs = (set & own) == 0 ? 1 << std::popcount(set & other) : 0;
      for (std::uint32_t rest = mine + theirs > 0 ? set & free : 0; rest != 0; rest &= rest - 1)
        weights.at(static_cast<std::size_t>(std::countr_zero(rest))) += avoid_ ? mine + theirs : -mine - theirs;
    }
    std::vector<unsigned> cells;
    for (; free != 0; free &= free - 1) cells.push_back(static_cast<unsigned>(std::countr_zero(free)));
    std::ranges::sort(cells, {}, [&](unsigned cell) { return weights.at(cell); });
    return cells;
  }

  bool avoid_;
  std::vector<std::uint32_t> sets_;
  std::vector<Images> images_;
  std::array<absl::flat_hash_map<Key, bool>, 2> tables_;
};

}  // namespace

std::string claiming_outcome(bool avoid, unsigned rows, unsigned cols, std::istream& sets) {
  std::vector<std::uint32_t> masks;
  for (std::string line; std::getline(sets, line);) {
    std::istringstream cells(line);
    masks.push_back(0);
    for (unsigned cell = 0; cells >> cell;) masks.back() |= std::uint32_t{1} << cell;
  }
  Search search(avoid, rows, cols, std::move(masks));
  if (search.reaches({}, 1)) return "first";
  return search.reaches({}, 0) ? "draw" : "second";
}

}  // namespace yardstick
