#include "engines/heaps/block_solver.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace quod {
namespace {

using kernels::BlockBits;
using kernels::kBlockHeaps;
using kernels::kLoadWords;
using kernels::Lookback;

constexpr std::size_t kFirstHeap = 1024;
constexpr std::size_t kMaxValueBound = 4096;
/// A wrong guess wastes a block, which costs about as much as this many heaps done one by one.
constexpr std::size_t kHeapsPerRareHeap = 48;
/// Bitmaps and plans are made afresh after this many heaps.
constexpr std::size_t kMaxStretch = std::size_t{1} << 17;
constexpr std::size_t kUsualReach = std::size_t{1} << 14;
constexpr std::size_t kMaxReach = std::size_t{1} << 19;
constexpr std::size_t kLikelySplits = 512;
/// Splits that share both values tend to succeed together, so each pair of values gives only this many.
constexpr std::size_t kSplitsPerPair = 32;

}  // namespace

bool BlockSolver::suits() const {
  const HeapShape& shape = sequence_.shape();
  const std::size_t size = values_.size();
  if (!sequence_.space() || size < kFirstHeap + (4 * shape.digits.size()) || 2 * shape.digits.size() > kUsualReach ||
      sequence_.value_bound() > kMaxValueBound || !shape.takes_leaving(3).empty()) {
    return false;
  }
  const std::vector<std::size_t>& rare = sequence_.rare_heaps();
  const auto lately = static_cast<std::size_t>(rare.end() - std::ranges::lower_bound(rare, size - (size / 4)));
  return lately * kHeapsPerRareHeap < size / 4;
}

void BlockSolver::prepare(const SparseSpace& space, std::size_t end) {
  const std::size_t start = values_.size();
  const std::vector<std::size_t>& rare = sequence_.rare_heaps();
  const std::size_t last_rare = rare.empty() ? 0 : rare.back();
  width_ = (sequence_.largest_value() / 64U * 64U) + 64U;
  reach_ = std::min(std::clamp(last_rare + sequence_.shape().digits.size(), kUsualReach, kMaxReach), (start / 2) - 64);
  for (std::size_t parity = 0; parity < 2; ++parity) {
    common_[parity].assign(width_ / 64, 0);
    for (std::uint32_t value = 0; value < width_; ++value) {
      common_[parity][value / 64] |= std::uint64_t{space.is_common(parity, value)} << (value % 64);
    }
  }
  const std::size_t bound = std::bit_ceil(width_);
  options_.resize(bound);
  spill_.resize(bound);
  seen_at_.resize(bound);
  fill_bitmaps(end);
  plan_rare_moves();
  plan_verification();
}

void BlockSolver::fill_bitmaps(std::size_t end) {
  origin_ = ((values_.size() - reach_) / 64 * 64) - 64;
  // An odd number of cache lines, so that the same place in different bitmaps falls in different cache sets.
  stride_ = ((((end - origin_) / 512) + 3) | 1) * kLoadWords;
  if (width_ * stride_ > bitmaps_.capacity()) budget_.reserve(width_ * stride_ * sizeof(std::uint64_t));
  bitmaps_.assign(width_ * stride_, 0);
  for (std::size_t heap = origin_; heap < values_.size(); ++heap) flip_bit(heap);
}

void BlockSolver::plan_rare_moves() {
  std::vector<RareMove> moves;
  for (const std::size_t take : sequence_.shrinking_takes()) moves.push_back({.distance = take, .value = 0});
  for (const std::size_t take : sequence_.splitting_takes()) {
    for (const std::size_t rare : sequence_.rare_heaps())
      moves.push_back({.distance = rare + take, .value = values_[rare]});
  }
  std::ranges::sort(moves, {}, &RareMove::distance);
  short_moves_.assign(moves.begin(), std::ranges::lower_bound(moves, kBlockHeaps, {}, &RareMove::distance));
  const auto beyond_reach = std::ranges::upper_bound(moves, reach_, {}, &RareMove::distance);
  long_moves_.assign(beyond_reach, moves.end());
  moves.erase(beyond_reach, moves.end());

  std::ranges::stable_sort(moves, {}, &RareMove::value);
  groups_.clear();
  lookbacks_.clear();
  for (const RareMove& move : moves) {
    if (groups_.empty() || groups_.back().value != move.value) groups_.push_back({.value = move.value});
    lookbacks_.push_back(Lookback::by(move.distance));
    groups_.back().end = static_cast<std::uint32_t>(lookbacks_.size());
  }
}

void BlockSolver::plan_verification() {
  const std::vector<std::size_t>& takes = sequence_.splitting_takes();
  std::vector<std::vector<std::size_t>> distances(std::bit_ceil(width_));
  for (std::size_t heap = 1; heap + takes.back() <= std::min(reach_, kUsualReach); ++heap) {
    std::vector<std::size_t>& found = distances[values_[heap]];
    if (found.size() < kSplitsPerPair) found.push_back(heap + takes[found.size() % takes.size()]);
  }
  std::vector<std::size_t> by_frequency(sequence_.largest_value() + 1U);
  std::iota(by_frequency.begin(), by_frequency.end(), 0);
  std::ranges::stable_sort(by_frequency, std::greater{},
                           [&](std::size_t value) { return sequence_.heaps_with_value(value); });

  likely_splits_.resize(width_);
  for (std::size_t value = 0; value < width_; ++value) {
    std::vector<Lookback>& splits = likely_splits_[value];
    splits.clear();
    if ((((common_[0][value / 64] & common_[1][value / 64]) >> (value % 64)) & 1) != 0) continue;
    for (std::size_t i = 0; i < by_frequency.size() && splits.size() < kLikelySplits; ++i) {
      for (const std::size_t distance : distances[by_frequency[i] ^ value]) {
        splits.push_back(Lookback::by(distance));
        splits.back().word += static_cast<std::int64_t>(by_frequency[i] * stride_);
      }
    }
  }
}

/// Afterwards, word w of options_[64 i + j] holds the values from 64 i on that heap base + 64 w + j can reach.
void BlockSolver::mark_options(std::size_t base) {
  // A rare heap beside another rare one gives a rare option, and those are left to step 3.
  sources_.clear();
  const std::size_t words_back = lookbacks_.empty() ? 0 : (reach_ + 63) / 64;
  for (std::size_t value = 0; value <= sequence_.largest_value(); ++value) {
    if ((((common_[0][value / 64] | common_[1][value / 64]) >> (value % 64)) & 1) == 0) continue;
    const std::uint64_t* block = bitmaps_at(base) + (value * stride_);
    if (std::any_of(block - words_back, block + 1, [](std::uint64_t word) { return word != 0; })) {
      sources_.push_back(static_cast<Nimber>(value));
    }
  }
  while (sources_.size() % 4 != 0) sources_.push_back(sources_.back());
  budget_.tick(sources_.size() * lookbacks_.size() / 64);
  kernels::mark_rare_splits(
      {.bitmaps = bitmaps_at(base), .stride = stride_, .sources = sources_, .groups = groups_, .lookbacks = lookbacks_},
      options_, spill_);
  for (std::size_t first = 0; first < width_; first += 64)
    kernels::transpose(std::span(options_).subspan(first).first<64>());
}

/// Stops early at a heap whose guess would be a new largest value.
void BlockSolver::guess_values(std::size_t base, std::size_t end) {
  std::ranges::fill(seen_at_, static_cast<std::uint16_t>(base - 1));
  std::uint16_t* const seen_at = seen_at_.data();
  std::size_t landing_inside = 0;
  for (std::size_t heap = values_.size(); heap < end; ++heap) {
    const std::size_t place = heap - base;
    const auto stamp = static_cast<std::uint16_t>(heap);
    const Nimber* const here = values_.data() + heap;
    while (landing_inside < short_moves_.size() && short_moves_[landing_inside].distance <= place) ++landing_inside;
    for (const RareMove& move : std::span(short_moves_).first(landing_inside))
      seen_at[*(here - move.distance) ^ move.value] = stamp;
    for (const RareMove& move : long_moves_) {
      if (move.distance < heap) seen_at[*(here - move.distance) ^ move.value] = stamp;
    }

    std::size_t guess = width_;
    for (std::size_t first = 0; first < width_ && guess == width_; first += 64) {
      std::uint64_t open = common_[heap % 2][first / 64] & ~options_[first + (place % 64)].words[place / 64];
      while (open != 0 && seen_at[first + static_cast<std::size_t>(std::countr_zero(open))] == stamp) open &= open - 1;
      if (open != 0) guess = first + static_cast<std::size_t>(std::countr_zero(open));
    }
    if (guess > sequence_.largest_value()) return;
    values_.push_back(static_cast<Nimber>(guess));
    flip_bit(heap);
  }
}

// Later guesses rest on earlier ones, but the first wrong guess is tested against right values only.
std::size_t BlockSolver::first_wrong_guess(std::size_t base, std::size_t first) const {
  constexpr std::uint64_t kEvenHeaps = 0x5555555555555555;
  const std::uint64_t* const bitmaps = bitmaps_at(base);
  std::size_t wrong = values_.size();
  BlockBits guessed_higher;
  for (std::size_t value = sequence_.largest_value(); value-- > 0;) {
    for (std::size_t word = 0; word + 1 < kLoadWords; ++word)
      guessed_higher.words[word] |= bitmaps[((value + 1) * stride_) + word];
    guessed_higher.words[0] &= ~std::uint64_t{0} << (first - base);
    const auto rare_for = [&](std::size_t parity) { return ((common_[parity][value / 64] >> (value % 64)) & 1) == 0; };
    const std::uint64_t rare_here = (rare_for(0) ? kEvenHeaps : 0) | (rare_for(1) ? ~kEvenHeaps : 0);
    if (rare_here == 0) continue;
    BlockBits wanted = guessed_higher;
    for (std::uint64_t& word : wanted.words) word &= rare_here;
    kernels::strike_out(bitmaps, likely_splits_[value], wanted);
    for (std::size_t word = 0; word + 1 < kLoadWords; ++word) {
      for (std::uint64_t left = wanted.words[word]; left != 0; left &= left - 1) {
        const std::size_t heap = base + (64 * word) + static_cast<std::size_t>(std::countr_zero(left));
        if (heap < wrong && !sequence_.has_option(heap, static_cast<Nimber>(value))) wrong = heap;
      }
    }
  }
  return wrong;
}

void BlockSolver::advance_towards(std::size_t size) {
  const std::optional<SparseSpace>& space = sequence_.space();
  if (!space) return;
  const std::size_t end = std::min(size, values_.size() + std::min(values_.size() / 4, kMaxStretch));
  if (end > values_.capacity()) {
    budget_.reserve(values_.size() * sizeof(Nimber));
    values_.reserve(2 * end);
  }
  prepare(*space, end);
  while (values_.size() < end) {
    const std::size_t first = values_.size();
    const std::size_t base = first / 64 * 64;
    const std::size_t block_end = std::min(end, base + kBlockHeaps);
    budget_.tick(kBlockHeaps);
    mark_options(base);
    // Nothing throws between here and the resize, so no guess is ever left in the table.
    guess_values(base, block_end);
    const std::size_t verified = first_wrong_guess(base, first);
    for (std::size_t heap = verified; heap < values_.size(); ++heap) flip_bit(heap);
    values_.resize(verified);
    sequence_.admit(verified);
    if (verified == block_end) continue;

    sequence_.advance();
    if (values_.back() >= width_) return;
    flip_bit(verified);
    if (space->is_common(verified, values_.back())) continue;
    for (const std::size_t take : sequence_.splitting_takes())
      long_moves_.push_back({.distance = verified + take, .value = values_.back()});
  }
}

}  // namespace quod
