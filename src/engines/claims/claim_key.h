// What identifies a position of a claiming game, and the least such key among its images.
#pragma once

#include <algorithm>
#include <vector>

#include "rules/set_system.h"
#include "tables/cell_bits.h"

namespace quod {

template <class Bits, std::size_t kParts>
struct ClaimKey {
  std::array<Bits, kParts> parts;
  /// What no symmetry changes. It is not 0, and lies below 2^56.
  std::uint64_t counts = 0;

  bool operator==(const ClaimKey&) const = default;

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t mixed = counts;
    for (const Bits& part : parts) {
      for (const std::uint64_t word : part.words()) mixed = (std::rotl(mixed, 29) ^ word) * 0x9E3779B97F4A7C15;
    }
    return mixed ^ (mixed >> 32);
  }
};

template <class Bits>
class Images {
 public:
  Images(const std::vector<Permutation>& symmetries, std::size_t cells)
      : symmetries_(symmetries), bytes_((cells + 7) / 8) {
    if constexpr (kByTable) {
      for (const Permutation& symmetry : symmetries) {
        for (std::size_t entry = 0; entry < 256 * bytes_; ++entry) {
          Bits& image = tables_.emplace_back();
          for (std::size_t bit = 0, cell = 8 * (entry / 256); bit < 8 && cell < cells; ++bit, ++cell)
            image |= Bits::only(symmetry[cell]).when(((entry >> bit) & 1) != 0);
        }
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return symmetries_.size(); }

  /// Replaces the key by its least image. Returns the number of that symmetry, from 1, or 0 if the key is unchanged.
  template <std::size_t kParts>
  std::size_t make_least(ClaimKey<Bits, kParts>& key) const {
    const std::array<Bits, kParts> given = key.parts;
    std::size_t best = 0;
    for (std::size_t symmetry = 0; symmetry < symmetries_.size(); ++symmetry) {
      std::array<Bits, kParts> moved;
      moved[0] = image(symmetry, given[0]);
      if (key.parts[0] < moved[0]) continue;
      for (std::size_t part = 1; part < kParts; ++part) moved[part] = image(symmetry, given[part]);
      if (!std::ranges::lexicographical_compare(moved, key.parts, std::less{})) continue;
      key.parts = moved;
      best = symmetry + 1;
    }
    return best;
  }

 private:
  static constexpr bool kByTable = Bits::kCapacity == Bits::kWordBits;

  [[nodiscard]] Bits image(std::size_t symmetry, const Bits& cells) const {
    Bits result;
    if constexpr (kByTable) {
      const Bits* const table = &tables_[symmetry * 256 * bytes_];
      for (std::size_t byte = 0; byte < bytes_; ++byte)
        result |= table[(256 * byte) + ((cells.words()[0] >> (8 * byte)) & 0xFF)];
    } else {
      cells.for_each([&](std::uint32_t cell) { result |= Bits::only(symmetries_[symmetry][cell]); });
    }
    return result;
  }

  const std::vector<Permutation>& symmetries_;
  std::size_t bytes_;
  /// For each symmetry, each byte of a word and each value of that byte.
  std::vector<Bits> tables_;
};

}  // namespace quod
