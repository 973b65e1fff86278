#include "engines/heaps/kernels.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/heaps/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace quod::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::CappedTag<std::uint64_t, kLoadWords>;
using WordVector = hn::Vec<Words>;

HWY_INLINE void or_into(WordVector bits, BlockBits& target, std::size_t lane) {
  hn::Store(hn::Or(bits, hn::Load(Words{}, &target.words[lane])), Words{}, &target.words[lane]);
}

/// A shift of the whole block is split in two: the bits that stay in their word, and those that spill into the word
/// below. The spilt bits are gathered apart, one place too low, so that no shift is by 64.
HWY_INLINE void gather(const std::uint64_t* words, WordVector down, WordVector up, WordVector& kept,
                       WordVector& spilt) {
  const WordVector bits = hn::LoadU(Words{}, words);
  kept = hn::Or(kept, hn::Shr(bits, down));
  spilt = hn::Or(spilt, hn::Shl(bits, up));
}

/// Four bitmaps stay in the first-level cache while every rare heap looks back into them.
void mark_four_sources(const RareSplits& splits, const Nimber* sources, std::size_t lane, BlockBits* options,
                       BlockBits* spill) {
  const Words d;
  const auto bitmap = [&](std::size_t i) { return splits.bitmaps + (sources[i] * splits.stride) + lane; };
  const std::array rows{bitmap(0), bitmap(1), bitmap(2), bitmap(3)};
  const Lookback* lookback = splits.lookbacks.data();
  for (const RareGroup group : splits.groups) {
    WordVector kept0 = hn::Zero(d), kept1 = kept0, kept2 = kept0, kept3 = kept0;
    WordVector spilt0 = kept0, spilt1 = kept0, spilt2 = kept0, spilt3 = kept0;
    for (const Lookback* end = splits.lookbacks.data() + group.end; lookback != end; ++lookback) {
      const WordVector down = hn::Set(d, lookback->shift);
      const WordVector up = hn::Xor(down, hn::Set(d, 63));
      gather(rows[0] + lookback->word, down, up, kept0, spilt0);
      gather(rows[1] + lookback->word, down, up, kept1, spilt1);
      gather(rows[2] + lookback->word, down, up, kept2, spilt2);
      gather(rows[3] + lookback->word, down, up, kept3, spilt3);
    }
    or_into(kept0, options[sources[0] ^ group.value], lane);
    or_into(kept1, options[sources[1] ^ group.value], lane);
    or_into(kept2, options[sources[2] ^ group.value], lane);
    or_into(kept3, options[sources[3] ^ group.value], lane);
    or_into(spilt0, spill[sources[0] ^ group.value], lane);
    or_into(spilt1, spill[sources[1] ^ group.value], lane);
    or_into(spilt2, spill[sources[2] ^ group.value], lane);
    or_into(spilt3, spill[sources[3] ^ group.value], lane);
  }
}

void mark_rare_splits(const RareSplits& splits, std::span<BlockBits> options, std::span<BlockBits> spill) {
  std::ranges::fill(options, BlockBits{});
  std::ranges::fill(spill, BlockBits{});
  for (std::size_t first = 0; first < splits.sources.size(); first += 4) {
    for (std::size_t lane = 0; lane < kLoadWords; lane += hn::Lanes(Words{})) {
      mark_four_sources(splits, &splits.sources[first], lane, options.data(), spill.data());
    }
  }
  for (std::size_t value = 0; value < options.size(); ++value) {
    for (std::size_t word = 0; word + 1 < kLoadWords; ++word)
      options[value].words[word] |= spill[value].words[word + 1] << 1;
  }
}

/// Swaps ever smaller off-diagonal squares.
void transpose(std::span<BlockBits, 64> rows) {
  const Words d;
  std::uint64_t low_halves = 0xFFFFFFFF;
  for (std::size_t side = 32; side > 0; side /= 2, low_halves ^= low_halves << side) {
    for (std::size_t row = 0; row < 64; row = (row + side + 1) & ~side) {
      for (std::size_t lane = 0; lane < kLoadWords; lane += hn::Lanes(d)) {
        std::uint64_t* upper = &rows[row].words[lane];
        std::uint64_t* lower = &rows[row + side].words[lane];
        const WordVector moved = hn::ShiftRightSame(hn::Load(d, upper), static_cast<int>(side));
        const WordVector change = hn::And(hn::Xor(moved, hn::Load(d, lower)), hn::Set(d, low_halves));
        hn::Store(hn::Xor(hn::Load(d, upper), hn::ShiftLeftSame(change, static_cast<int>(side))), d, upper);
        hn::Store(hn::Xor(hn::Load(d, lower), change), d, lower);
      }
    }
  }
}

void strike_out(const std::uint64_t* bitmaps, std::span<const Lookback> lookbacks, BlockBits& wanted) {
  constexpr std::size_t kBetweenCounts = 32;
  // With so few left, a scan for each is cheaper than more lookbacks.
  constexpr int kFew = 2;
  const Words d;
  while (!lookbacks.empty()) {
    int left = 0;
    for (const std::uint64_t word : wanted.words) left += std::popcount(word);
    if (left <= kFew) return;
    const std::span<const Lookback> batch = lookbacks.first(std::min(kBetweenCounts, lookbacks.size()));
    lookbacks = lookbacks.subspan(batch.size());
    BlockBits kept;
    BlockBits spill;
    for (std::size_t lane = 0; lane < kLoadWords; lane += hn::Lanes(d)) {
      WordVector kept_bits = hn::Zero(d);
      WordVector spilt_bits = hn::Zero(d);
      for (const Lookback& lookback : batch) {
        const WordVector down = hn::Set(d, lookback.shift);
        gather(bitmaps + lookback.word + lane, down, hn::Xor(down, hn::Set(d, 63)), kept_bits, spilt_bits);
      }
      hn::Store(kept_bits, d, &kept.words[lane]);
      hn::Store(spilt_bits, d, &spill.words[lane]);
    }
    for (std::size_t word = 0; word + 1 < kLoadWords; ++word)
      wanted.words[word] &= ~(kept.words[word] | (spill.words[word + 1] << 1));
  }
}

template <class Tag>
HWY_INLINE auto splits_matching(Tag d, const Nimber* values, std::size_t total, std::size_t a, Nimber wanted) {
  const auto larger = hn::Reverse(d, hn::LoadU(d, values + (total - a - (hn::Lanes(d) - 1))));
  return hn::Eq(hn::Xor(hn::LoadU(d, values + a), hn::Set(d, wanted)), larger);
}

bool has_split(const Nimber* values, std::size_t total, std::size_t first, std::size_t last, Nimber wanted) {
  const hn::ScalableTag<Nimber> d;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t a = first;
  for (; a + (4 * lanes) <= last + 1; a += 4 * lanes) {
    const auto near =
        hn::Or(splits_matching(d, values, total, a, wanted), splits_matching(d, values, total, a + lanes, wanted));
    const auto far = hn::Or(splits_matching(d, values, total, a + (2 * lanes), wanted),
                            splits_matching(d, values, total, a + (3 * lanes), wanted));
    if (!hn::AllFalse(d, hn::Or(near, far))) return true;
  }
  for (; a <= last; ++a) {
    if ((values[a] ^ values[total - a]) == wanted) return true;
  }
  return false;
}

}  // namespace
}  // namespace quod::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quod::kernels {

HWY_EXPORT(mark_rare_splits);
HWY_EXPORT(transpose);
HWY_EXPORT(strike_out);
HWY_EXPORT(has_split);

void mark_rare_splits(const RareSplits& splits, std::span<BlockBits> options, std::span<BlockBits> spill) {
  HWY_DYNAMIC_DISPATCH(mark_rare_splits)(splits, options, spill);
}

void transpose(std::span<BlockBits, 64> rows) { HWY_DYNAMIC_DISPATCH(transpose)(rows); }

void strike_out(const std::uint64_t* bitmaps, std::span<const Lookback> lookbacks, BlockBits& wanted) {
  HWY_DYNAMIC_DISPATCH(strike_out)(bitmaps, lookbacks, wanted);
}

bool has_split(const Nimber* values, std::size_t total, std::size_t first, std::size_t last, Nimber wanted) {
  return HWY_DYNAMIC_DISPATCH(has_split)(values, total, first, last, wanted);
}

}  // namespace quod::kernels
#endif
