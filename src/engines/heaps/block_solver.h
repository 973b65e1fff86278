// The sparse-space method, bit-sliced. Each value has a bitmap of the recent heaps that have it, so one shifted OR
// tries one split on a whole block of heaps.
//
//   1. Mark the options that come from splitting off a rare heap, where the other part lies before the block.
//   2. Heap by heap, add those where it lies inside, and guess the least common value that is not an option.
//   3. Verify each guess: every smaller rare value must be an option. Splits that often give that value are tried on
//      the whole block, and the heaps that remain are scanned one by one, to the end if need be.
//
// The first heap that fails step 3 is rare. It is worked out alone, and the guesses after it are dropped.
#pragma once

#include <vector>

#include "engines/heaps/heap_sequence.h"
#include "engines/heaps/kernels.h"

namespace quod {

class BlockSolver {
 public:
  BlockSolver(HeapSequence& sequence, Budget& budget)
      : sequence_(sequence), values_(sequence.values()), budget_(budget) {}

  /// Whether rare heaps have become so scarce that guessing pays.
  [[nodiscard]] bool suits() const;
  /// Adds some values, and stops at `size` if not before. Requires `suits()`.
  void advance_towards(std::size_t size);

 private:
  /// A move that leaves the heap `distance` smaller, beside a rare heap (or none) of this value.
  struct RareMove {
    std::size_t distance;
    Nimber value;
  };

  void prepare(const SparseSpace& space, std::size_t end);
  void fill_bitmaps(std::size_t end);
  void plan_rare_moves();
  void plan_verification();

  void mark_options(std::size_t base);
  void guess_values(std::size_t base, std::size_t end);
  /// The first heap from `first` on whose guess is wrong; the number of values if there is none.
  [[nodiscard]] std::size_t first_wrong_guess(std::size_t base, std::size_t first) const;

  [[nodiscard]] const std::uint64_t* bitmaps_at(std::size_t base) const { return &bitmaps_[(base - origin_) / 64]; }
  void flip_bit(std::size_t heap) {
    bitmaps_[(values_[heap] * stride_) + ((heap - origin_) / 64)] ^= std::uint64_t{1} << (heap % 64);
  }

  HeapSequence& sequence_;
  std::vector<Nimber>& values_;
  Budget& budget_;

  /// Bitmaps and guesses cover the values below this multiple of 64.
  std::size_t width_ = 0;
  /// How far back a block may look. It is under half the heap, so such a split never has equal parts.
  std::size_t reach_ = 0;
  /// The heap of each bitmap's first bit.
  std::size_t origin_ = 0;
  std::size_t stride_ = 0;
  std::vector<std::uint64_t> bitmaps_;
  /// For even and for odd heaps, a bit for each value that is common.
  std::array<std::vector<std::uint64_t>, 2> common_;

  std::vector<Nimber> sources_;
  std::vector<kernels::RareGroup> groups_;
  std::vector<kernels::Lookback> lookbacks_;
  /// Those that can land inside the block, by distance; and those beyond reach.
  std::vector<RareMove> short_moves_;
  std::vector<RareMove> long_moves_;
  /// For each rare value, the splits most likely to give it.
  std::vector<std::vector<kernels::Lookback>> likely_splits_;

  std::vector<kernels::BlockBits> options_;
  std::vector<kernels::BlockBits> spill_;
  /// For each value, the low bits of the last heap that had it as an option in step 2.
  std::vector<std::uint16_t> seen_at_;
};

}  // namespace quod
