// Who wins a sum of parts in a partisan game. Small parts give way to their values, and a part cancels its negative.
#pragma once

#include <absl/cleanup/cleanup.h>
#include <absl/container/flat_hash_set.h>

#include "engines/boards/nimber_search.h"
#include "engines/boards/part_values.h"
#include "engines/boards/reserves.h"
#include "proof/proof_file.h"
#include "tables/evicting_table.h"
#include "values/notation.h"

namespace quod {

template <class Rules>
class SumSearch {
 public:
  using Planes = typename Rules::Planes;
  KNOB(T, 10);
  KNOB(WT, 12);
  KNOB(R1, 1);
  KNOB(R2, 1);
  KNOB(R3, 1);
  KNOB(R4, 1);
  KNOB(R5, 0);
  KNOB(R6, 0);
  KNOB(R7, 0);
  KNOB(ETC, 1);

  SumSearch(const BoardForm& form, Rules& rules, PartValues<Rules>& values, GameStore& store)
      : rules_(rules), values_(values), store_(store), budget_(store.budget()), table_(budget_) {
    for (std::size_t side = 0; side < 2 && form.only_fills(); ++side) reserves_.emplace_back(form, rules, side);
    small_ = {.cells = static_cast<std::uint32_t>(T), .weight = static_cast<std::uint32_t>(WT)};
  }

  bool wins(const Parts& parts, std::size_t side) { return wins(sum_of(parts), side); }

  void write(const Parts& parts, std::size_t side, ProofWriter& proof) {
    proof.write(small_);
    const Sum sum = sum_of(parts);
    write(sum, side, wins(sum, side), proof);
  }

  void forget_writing() { written_.clear(); }

  [[nodiscard]] std::size_t searched() const { return searched_; }

 private:
  using Pieces = absl::InlinedVector<Planes, 3>;

  /// The parts are in normal form, and in falling order.
  struct Sum {
    Pieces parts;
    GameId value = kZeroGame;
  };

  static constexpr std::uint32_t kInValue = UINT32_MAX;

  struct Option {
    /// Which part moves, and what it becomes; or else the value afterwards.
    std::uint32_t moved = kInValue;
    Planes after;
    GameId value = kZeroGame;
    int rating = 0;
  };

  /// The first part is held in full, and the rest of the sum by a number.
  struct Entry {
    Planes part;
    std::uint32_t rest = 0;
    std::uint8_t side = 0;
    bool wins = false;
    std::uint8_t work = 0;

    [[nodiscard]] std::uint64_t hash() const { return hash_of(part, (2 * std::uint64_t{rest}) + side); }
    [[nodiscard]] bool has_key_of(const Entry& other) const {
      return part == other.part && rest == other.rest && side == other.side;
    }
    [[nodiscard]] std::uint8_t worth() const { return work; }
    bool operator==(const Entry& other) const { return has_key_of(other); }
  };
  struct ByKey {
    std::size_t operator()(const Entry& entry) const { return entry.hash(); }
  };

  static bool is_later(const Planes& a, const Planes& b) {
    return std::ranges::lexicographical_compare(b, a, std::less{});
  }

  void add(const Planes& board, Sum& sum) {
    for (const Planes& piece : rules_.split(board)) {
      const Planes part = rules_.normal(piece);
      const std::uint32_t cells = Rules::cells_of(part).size();
      if (const GameId value = cells <= small_.cells ? values_.of(part) : kInValue;
          value != kInValue && store_.weight(value) <= small_.weight) {
        sum.value = store_.sum(sum.value, value);
        continue;
      }
      const auto opposite = std::ranges::find_if(sum.parts, [&](const Planes& other) {
        return Rules::cells_of(other).size() == cells && rules_.negative(part) == other;
      });
      if (opposite != sum.parts.end()) {
        sum.parts.erase(opposite);
      } else {
        sum.parts.insert(std::ranges::lower_bound(sum.parts, part, is_later), part);
      }
    }
  }

  Sum sum_of(const Parts& parts) {
    Sum sum;
    for (const Part& part : parts) add(rules_.planes_of(part), sum);
    return sum;
  }

  Sum after(Sum sum, const Option& option) {
    budget_.tick(8);
    sum.value = option.value;
    if (option.moved == kInValue) return sum;
    sum.parts.erase(sum.parts.begin() + option.moved);
    add(option.after, sum);
    return sum;
  }

  /// A value has an even number, and a part plus the rest of a sum an odd one.
  Entry key_of(const Sum& sum, std::size_t side) {
    std::uint32_t rest = 2 * sum.value;
    for (const Planes& part : std::span(sum.parts).subspan(1)) {
      reserve_growth(rests_, budget_);
      rest = rests_.try_emplace({.part = part, .rest = rest}, (2 * rests_.size()) + 1).first->second;
    }
    if (std::max<std::size_t>(sum.value, rests_.size()) >= INT32_MAX)
      budget_.stop(Limit::Size, "the search holds 2**31 sums");
    return {.part = sum.parts[0], .rest = rest, .side = static_cast<std::uint8_t>(side)};
  }

  int spare_moves(GameId value, std::size_t side) {
    if (value >= spare_moves_.size()) spare_moves_.resize(value + 1);
    std::optional<int>& known = spare_moves_[value][side];
    if (!known) known = static_cast<int>(store_.spare_moves(value, side).get_si());
    return *known;
  }

  std::optional<bool> by_counting(const Sum& sum, std::size_t side, std::vector<evidence::Reserve>* lists = nullptr) {
    if (reserves_.empty()) return std::nullopt;
    for (const std::size_t winner : {1 - side, side}) {
      if (lists != nullptr) lists->clear();
      if (reserves_[winner].outlasts(sum.parts, winner == side, spare_moves(sum.value, winner), lists))
        return winner == side;
    }
    return std::nullopt;
  }

  std::optional<bool> glance(const Sum& sum, std::size_t side) {
    if (sum.parts.empty()) return store_.wins_moving_first(side, sum.value);
    const Entry key = key_of(sum, side);
    table_.prefetch(key);
    if (const std::optional<bool> counted = by_counting(sum, side)) return counted;
    const Entry* const entry = table_.find(key);
    return entry != nullptr ? std::optional(entry->wins) : std::nullopt;
  }

  int standing(const Planes& planes, std::size_t side) const {
    int rating = (R1 * rules_.count_moves(planes, side)) - (R2 * rules_.count_moves(planes, 1 - side));
    if (reserves_.empty()) return rating;
    const auto theirs = reserves_[side].covered(planes[0]);
    const auto own = reserves_[1 - side].covered(planes[0]);
    return rating + R3 * static_cast<int>(own.size()) - R4 * static_cast<int>(theirs.size()) +
           R5 * rules_.count_moves({planes[0] - theirs}, side) - R6 * rules_.count_moves({planes[0] - own}, 1 - side);
  }

  /// Adds them to `options_`, best first.
  void list_options(const Sum& sum, std::size_t side) {
    const std::size_t first = options_.size();
    const auto insert = [&](const Option& option) {
      std::size_t place = options_.size();
      options_.push_back(option);
      for (; place > first && options_[place - 1].rating < option.rating; --place)
        options_[place] = options_[place - 1];
      options_[place] = option;
    };
    for (std::uint32_t i = 0; i < sum.parts.size(); ++i) {
      if (i > 0 && sum.parts[i] == sum.parts[i - 1]) continue;
      const int before = standing(sum.parts[i], side);
      rules_.for_each_option(sum.parts[i], side, [&](const Planes& planes) {
        insert({.moved = i, .after = planes, .value = sum.value, .rating = standing(planes, side) - before});
      });
    }
    for (const GameId value : store_.options(sum.value, side)) {
      const int gain = spare_moves(value, side) - spare_moves(sum.value, side) + spare_moves(sum.value, 1 - side) -
                       spare_moves(value, 1 - side);
      insert({.value = value, .rating = store_.is_number(sum.value) ? INT32_MIN : R7 * gain});
    }
  }

  /// The first option that passes the test.
  template <class Test>
  std::optional<Option> find_option(const Sum& sum, std::size_t side, const Test& test) {
    const std::size_t first = options_.size();
    const absl::Cleanup pop = [&] { options_.resize(first); };
    list_options(sum, side);
    for (std::size_t i = first; i < options_.size(); ++i) {
      const Option option = options_[i];
      if (store_.deeper([&] { return test(after(sum, option)); })) return option;
    }
    return std::nullopt;
  }

  std::optional<Option> known_reply(const Sum& sum, std::size_t side) {
    return find_option(sum, side, [&](const Sum& option) { return glance(option, 1 - side) == false; });
  }
  std::optional<Option> searched_reply(const Sum& sum, std::size_t side) {
    return find_option(sum, side, [&](const Sum& option) { return !wins(option, 1 - side); });
  }

  bool wins(const Sum& sum, std::size_t side) {
    if (const std::optional<bool> known = glance(sum, side)) return *known;
    const std::size_t start = searched_++;
    Entry entry = key_of(sum, side);
    entry.wins = (ETC && known_reply(sum, side)) || searched_reply(sum, side);
    entry.work = static_cast<std::uint8_t>(std::bit_width(searched_ - start));
    table_.store(entry);
    return entry.wins;
  }

  void write(const Sum& sum, std::size_t side, bool won, ProofWriter& proof) {
    reserve_growth(written_, budget_);
    if (sum.parts.empty() || !written_.insert(key_of(sum, side)).second) return;
    if (!packed_.contains(sum.value)) packed_[sum.value] = pack_game(store_, sum.value);
    evidence::SumStep step{.value = packed_[sum.value], .mover = static_cast<Player>(side), .wins = won};
    for (const Planes& part : sum.parts) step.parts.push_back(rules_.part_of(part, part));
    if (by_counting(sum, side, &step.reserves)) return proof.write(std::move(step));
    step.reserves.clear();
    if (won) {
      std::optional<Option> reply = known_reply(sum, side);
      if (!reply) reply = searched_reply(sum, side);
      write(after(sum, reply.value()), 1 - side, false, proof);
      if (reply->moved != kInValue)
        step.reply.emplace(reply->moved, rules_.part_of(reply->after, sum.parts[reply->moved]));
    } else {
      find_option(sum, side, [&](const Sum& option) {
        write(option, 1 - side, true, proof);
        return false;
      });
    }
    proof.write(std::move(step));
  }

  Rules& rules_;
  PartValues<Rules>& values_;
  GameStore& store_;
  Budget& budget_;
  evidence::SmallParts small_;
  /// Left's and Right's, if moves only fill cells.
  std::vector<Reserves<Rules>> reserves_;
  std::vector<std::array<std::optional<int>, 2>> spare_moves_;
  EvictingTable<Entry, 4> table_;
  absl::flat_hash_map<Entry, std::uint32_t, ByKey> rests_;
  /// Those of all the positions on the line of play.
  std::vector<Option> options_;
  std::size_t searched_ = 0;
  absl::flat_hash_set<Entry, ByKey> written_;
  absl::flat_hash_map<GameId, std::string> packed_;
};

}  // namespace quod
