// A set of cells as a few machine words, and the choice of how many.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace quod {

template <class Word, std::size_t kWords>
class CellBits {
 public:
  static constexpr std::size_t kWordBits = 8 * sizeof(Word);
  static constexpr std::size_t kCapacity = kWordBits * kWords;

  static CellBits only(std::uint32_t cell) {
    CellBits bits;
    bits.words_[word_of(cell)] = Word{1} << (cell % kWordBits);
    return bits;
  }
  static CellBits of(std::span<const std::uint32_t> cells) {
    CellBits bits;
    for (const std::uint32_t cell : cells) bits |= only(cell);
    return bits;
  }
  static CellBits below(std::size_t bound) {
    CellBits bits;
    for (std::uint32_t cell = 0; cell < bound; ++cell) bits |= only(cell);
    return bits;
  }

  CellBits operator&(const CellBits& other) const {
    return zip(other, [](Word a, Word b) { return a & b; });
  }
  CellBits operator|(const CellBits& other) const {
    return zip(other, [](Word a, Word b) { return a | b; });
  }
  CellBits operator-(const CellBits& other) const {
    return zip(other, [](Word a, Word b) { return a & ~b; });
  }
  CellBits& operator&=(const CellBits& other) { return *this = *this & other; }
  CellBits& operator|=(const CellBits& other) { return *this = *this | other; }
  CellBits& operator-=(const CellBits& other) { return *this = *this - other; }
  /// These cells or none, without a branch.
  [[nodiscard]] CellBits when(bool wanted) const {
    return zip(*this, [mask = -Word{wanted}](Word a, Word) { return a & mask; });
  }

  friend bool operator==(const CellBits& a, const CellBits& b) {
    return !a.zip(b, [](Word x, Word y) { return x ^ y; }).any();
  }
  friend bool operator<(const CellBits& a, const CellBits& b) {
    for (std::size_t i = 0; i + 1 < kWords; ++i) {
      if (a.words_[i] != b.words_[i]) return a.words_[i] < b.words_[i];
    }
    return a.words_.back() < b.words_.back();
  }

  [[nodiscard]] bool has(std::uint32_t cell) const { return ((words_[word_of(cell)] >> (cell % kWordBits)) & 1) != 0; }
  [[nodiscard]] bool any() const {
    Word all = 0;
    for (const Word word : words_) all |= word;
    return all != 0;
  }
  [[nodiscard]] bool several() const { return without_first().any(); }
  /// Added up in parallel, since not every processor has an instruction for it.
  [[nodiscard]] std::uint32_t size() const {
    std::uint64_t total = 0;
    for (std::uint64_t word : words_) {
      word -= (word >> 1) & 0x5555555555555555;
      word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
      total += (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56;
    }
    return static_cast<std::uint32_t>(total);
  }

  /// There must be a cell.
  [[nodiscard]] std::uint32_t first() const {
    const std::size_t i = first_word();
    if (words_[i] == 0) __builtin_unreachable();
    return static_cast<std::uint32_t>((i * kWordBits) + static_cast<std::size_t>(std::countr_zero(words_[i])));
  }
  [[nodiscard]] CellBits without_first() const {
    CellBits rest = *this;
    Word& word = rest.words_[first_word()];
    word &= word - 1;
    return rest;
  }

  /// Visits the cells in ascending order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t i = 0; i < kWords; ++i) {
      for (Word word = words_[i]; word != 0; word &= word - 1)
        visit(static_cast<std::uint32_t>((i * kWordBits) + static_cast<std::size_t>(std::countr_zero(word))));
    }
  }

  [[nodiscard]] const std::array<Word, kWords>& words() const { return words_; }

 private:
  static std::size_t word_of(std::uint32_t cell) { return kWords == 1 ? 0 : cell / kWordBits; }
  [[nodiscard]] std::size_t first_word() const {
    std::size_t i = 0;
    while (i + 1 < kWords && words_[i] == 0) ++i;
    return i;
  }
  template <class Combine>
  [[nodiscard]] CellBits zip(const CellBits& other, const Combine& combine) const {
    CellBits result;
    for (std::size_t i = 0; i < kWords; ++i) result.words_[i] = combine(words_[i], other.words_[i]);
    return result;
  }

  std::array<Word, kWords> words_{};
};

using Bits32 = CellBits<std::uint32_t, 1>;
using Bits64 = CellBits<std::uint64_t, 1>;
using Bits256 = CellBits<std::uint64_t, 4>;
using Bits4096 = CellBits<std::uint64_t, 64>;

/// Calls `work` with an empty set of the first of these types that has room for the cells, or else of the last.
template <class Bits, class... Wider, class Work>
auto with_bits_for(std::size_t cells, const Work& work) {
  if constexpr (sizeof...(Wider) > 0) {
    if (cells > Bits::kCapacity) return with_bits_for<Wider...>(cells, work);
  }
  return work(Bits{});
}

}  // namespace quod
