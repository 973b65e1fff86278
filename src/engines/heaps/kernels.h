// The vector loops of the heap engine. Each is compiled for every instruction set and chosen at run time.
//
// A block is 448 heaps in a row, starting at a multiple of 64. It has seven words in the bitmap of each value; the
// eighth word of a load supplies the bits that a shift brings in.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "rules/shapes/heap_shape.h"

namespace quod::kernels {

inline constexpr std::size_t kLoadWords = 8;
inline constexpr std::size_t kBlockHeaps = 64 * (kLoadWords - 1);

/// One bit for each heap of a block.
struct alignas(64) BlockBits {
  std::array<std::uint64_t, kLoadWords> words{};
};

/// Reads a bitmap some distance back, so that bit j tells of the heap that far below heap j of the block.
struct Lookback {
  /// From the block's first word; this may also step to the bitmap of another value.
  std::int64_t word;
  std::uint64_t shift;

  static Lookback by(std::size_t distance) {
    return {.word = -static_cast<std::int64_t>((distance + 63) / 64), .shift = -distance % 64};
  }
};

/// The lookbacks up to `end`, from where the last group ended, belong to rare heaps of this value.
struct RareGroup {
  std::uint32_t value;
  std::uint32_t end;
};

struct RareSplits {
  /// The block's first word in the bitmap of value 0. The other values follow at this stride.
  const std::uint64_t* bitmaps;
  std::size_t stride;
  /// The values to pair with each rare heap. Their number is a multiple of four.
  std::span<const Nimber> sources;
  std::span<const RareGroup> groups;
  std::span<const Lookback> lookbacks;
};

/// Sets bit j of options[v] if heap j splits into a rare heap and a source with nim-sum v. `spill` is scratch space.
void mark_rare_splits(const RareSplits& splits, std::span<BlockBits> options, std::span<BlockBits> spill);

/// Transposes each word's 64 by 64 square in place: bit j of rows[v] and bit v of rows[j] change places.
void transpose(std::span<BlockBits, 64> rows);

/// Clears from `wanted` the heaps that some lookback finds, and stops early once hardly any are left.
void strike_out(const std::uint64_t* bitmaps, std::span<const Lookback> lookbacks, BlockBits& wanted);

/// Whether values[a] ^ values[total - a] == wanted for some a in first..last.
bool has_split(const Nimber* values, std::size_t total, std::size_t first, std::size_t last, Nimber wanted);

}  // namespace quod::kernels
