#include "values/game_store.h"

#include <algorithm>

#include "base/sorting.h"
#include "base/table_growth.h"

namespace quod {
namespace {

constexpr std::uint32_t kMostWeight = 1'000'000;

/// Up exceeds every nimber but star, and double up exceeds them all.
bool compact_at_most(const Compact& g, const Compact& h) {
  if (g.ups == h.ups) return g.star == h.star;
  return g.ups < h.ups && (h.ups - g.ups > 1 || (g.star ^ h.star) != 1);
}

}  // namespace

GameStore::GameStore(Budget& budget) : budget_(budget) { number(0); }

GameId GameStore::add(Node node) {
  if (nodes_.size() == UINT32_MAX) budget_.stop(Limit::Size, "there are 2**32 game values");
  nodes_.push_back(std::move(node));
  return static_cast<GameId>(nodes_.size() - 1);
}

const GameIds& GameStore::options(GameId g, std::size_t side) {
  Node& node = nodes_[g];
  if (!node.listed) node.options = options_of(*node.compact);
  node.listed = true;
  return node.options[side];
}

bool GameStore::is_less_number(GameId a, GameId b) const {
  if (a == b || nodes_[a].rounded != nodes_[b].rounded) return nodes_[a].rounded < nodes_[b].rounded;
  return stop(a, 0) < stop(b, 0);
}

// The stops settle most comparisons. By the number avoidance theorem, moves in a number need not be tried.
bool GameStore::at_most(GameId g, GameId h) {
  if (g == h) return true;
  const Node& low = nodes_[g];
  const Node& high = nodes_[h];
  if (is_less_number(high.stops[0], low.stops[0]) || is_less_number(high.stops[1], low.stops[1])) return false;
  if (is_less_number(low.stops[0], high.stops[1])) return true;
  if (low.compact != nullptr && high.compact != nullptr) return compact_at_most(*low.compact, *high.compact);
  if (const auto known = orders_.find(std::pair(g, h)); known != orders_.end()) return known->second;
  const bool result = deeper([&] {
    return (is_number(g) || std::ranges::none_of(options(g, 0), [&](GameId left) { return at_most(h, left); })) &&
           (is_number(h) || std::ranges::none_of(options(h, 1), [&](GameId right) { return at_most(right, g); }));
  });
  reserve_growth(orders_, budget_);
  return orders_[{g, h}] = result;
}

/// Whether the side likes the game with these options at least as much as g.
bool GameStore::reaches(const OptionLists& game, std::size_t side, GameId g) {
  Node& node = nodes_[g];
  if (node.stamps[side] == stamp_) return node.is_reached[side];
  node.is_reached[side] = deeper([&] {
    return std::ranges::none_of(game[1 - side], [&](GameId reply) { return prefers(side, g, reply); }) &&
           std::ranges::none_of(options(g, side), [&](GameId own) { return reaches(game, 1 - side, own); });
  });
  node.stamps[side] = stamp_;
  return node.is_reached[side];
}

void GameStore::drop_dominated(std::size_t side, GameIds& options) {
  sort_once_each(options);
  GameIds kept;
  for (const GameId option : options) {
    budget_.tick(1 + kept.size());
    if (std::ranges::any_of(kept, [&](GameId other) { return prefers(side, other, option); })) continue;
    std::erase_if(kept, [&](GameId other) { return prefers(side, option, other); });
    kept.push_back(option);
  }
  options = std::move(kept);
}

GameId GameStore::from_options(OptionLists given) {
  for (std::size_t side = 0; side < 2; ++side) drop_dominated(side, given[side]);
  if (const auto known = ids_.find(given); known != ids_.end()) return known->second;
  ++stamp_;
  OptionLists kept;
  for (std::size_t side = 0; side < 2; ++side) {
    for (GameIds waiting = given[side]; !waiting.empty();) {
      const GameId option = waiting.back();
      waiting.pop_back();
      const GameIds& replies = options(option, 1 - side);
      const auto reverses = std::ranges::find_if(replies, [&](GameId reply) { return reaches(given, side, reply); });
      if (reverses == replies.end()) {
        kept[side].push_back(option);
        continue;
      }
      const GameIds& instead = options(*reverses, side);
      waiting.insert(waiting.end(), instead.begin(), instead.end());
    }
    drop_dominated(side, kept[side]);
  }
  const GameId id = intern(std::move(kept));
  reserve_growth(ids_, budget_);
  return ids_[std::move(given)] = id;
}

GameId GameStore::intern(OptionLists canonical) {
  if (const auto known = ids_.find(canonical); known != ids_.end()) return known->second;
  if (const std::optional<Compact> value = recognise(canonical)) return compact(*value);
  Node node{.options = canonical, .listed = true};
  for (std::size_t side = 0; side < 2; ++side) {
    node.stops[side] = nodes_[canonical[side][0]].stops[1 - side];
    for (const GameId option : canonical[side]) {
      const GameId reached = nodes_[option].stops[1 - side];
      if (is_less_number(node.stops[side], reached) == (side == 0)) node.stops[side] = reached;
      node.weight = std::min(node.weight + weight(option), kMostWeight);
    }
  }
  reserve_growth(ids_, budget_);
  return ids_[std::move(canonical)] = add(std::move(node));
}

GameId GameStore::sum(GameId g, GameId h) {
  if (g > h) std::swap(g, h);
  if (g == kZeroGame) return h;
  if (const auto known = sums_.find(std::pair(g, h)); known != sums_.end()) return known->second;
  const GameId result = deeper([&] {
    if (const Compact *a = as_compact(g), *b = as_compact(h); a != nullptr && b != nullptr)
      return compact({.number = a->number + b->number, .ups = a->ups + b->ups, .star = a->star ^ b->star});
    OptionLists lists;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const auto& [moved, other] : {std::pair(g, h), std::pair(h, g)}) {
        if (is_number(moved)) continue;
        for (const GameId option : options(moved, side)) lists[side].push_back(sum(option, other));
      }
    }
    return from_options(std::move(lists));
  });
  reserve_growth(sums_, budget_);
  return sums_[{g, h}] = result;
}

GameId GameStore::negative(GameId g) {
  if (const auto known = negatives_.find(g); known != negatives_.end()) return known->second;
  const GameId result = deeper([&] {
    if (const Compact* value = as_compact(g))
      return compact({.number = -value->number, .ups = -value->ups, .star = value->star});
    OptionLists lists;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const GameId option : options(g, 1 - side)) lists[side].push_back(negative(option));
      std::ranges::sort(lists[side]);
    }
    return intern(std::move(lists));
  });
  return negatives_[g] = result;
}

GameId GameStore::multiple(GameId g, const Integer& times) {
  if (const Compact* value = as_compact(g)) {
    return compact(
        {.number = value->number * times, .ups = value->ups * times, .star = times % 2 != 0 ? value->star : 0});
  }
  const Integer count = abs(times);
  GameId total = kZeroGame;
  for (std::size_t bit = bit_length(count); bit-- > 0;)
    total = sum(sum(total, total), mpz_tstbit(count.get_mpz_t(), bit) != 0 ? g : kZeroGame);
  return times < 0 ? negative(total) : total;
}

}  // namespace quod
