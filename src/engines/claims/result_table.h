// Results by whole keys, two to a bucket. The table doubles while memory allows, and then the result that took less
// work gives way.
#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "base/budget.h"
#include "tables/huge_pages.h"

namespace quod {

template <class Key>
class ResultTable {
 public:
  explicit ResultTable(Budget& budget) : budget_(budget), entries_(kFirstSize) {}

  [[nodiscard]] std::optional<bool> find(const Key& key) const {
    const std::size_t bucket = bucket_of(key);
    for (const std::size_t place : {bucket, bucket + 1}) {
      const Key& entry = entries_[place];
      if ((entry.counts & kOwnBits) == key.counts && entry.parts == key.parts)
        return ((entry.counts >> kResultBit) & 1) != 0;
    }
    return std::nullopt;
  }

  void prefetch(const Key& key) const { __builtin_prefetch(&entries_[bucket_of(key)]); }

  void store(Key key, bool result, std::size_t work) {
    if (++stored_ % (entries_.size() / 2) == 0) grow();
    key.counts |= (std::uint64_t{result} << kResultBit) | (std::uint64_t{std::bit_width(work)} << (kResultBit + 1));
    place(key);
  }

 private:
  using Entries = std::vector<Key, HugePages<Key>>;
  static constexpr std::size_t kFirstSize = 64;
  /// An entry is its key, with the result and the logarithm of the work in the top byte of `counts`.
  static constexpr int kResultBit = 56;
  static constexpr std::uint64_t kOwnBits = (std::uint64_t{1} << kResultBit) - 1;

  [[nodiscard]] std::size_t bucket_of(Key key) const {
    key.counts &= kOwnBits;
    return key.hash() & (entries_.size() - 2);
  }

  void place(const Key& entry) {
    Key* const bucket = &entries_[bucket_of(entry)];
    if (entry.counts < bucket[0].counts) {
      bucket[1] = entry;
    } else {
      bucket[1] = std::exchange(bucket[0], entry);
    }
  }

  /// Leaves room for the proof, and for other questions.
  void grow() {
    if (2 * entries_.size() * sizeof(Key) > budget_.spare_bytes() / 2) return;
    const Entries old = std::exchange(entries_, Entries(2 * entries_.size()));
    for (const Key& entry : old) {
      if (entry.counts != 0) place(entry);
    }
  }

  Budget& budget_;
  Entries entries_;
  std::size_t stored_ = 0;
};

}  // namespace quod
