// The values that are held as three numbers, and their canonical options.
#include <algorithm>

#include "values/game_store.h"

namespace quod {
namespace {

/// Left gains by going up.
int direction_of(std::size_t side) { return side == 0 ? 1 : -1; }

}  // namespace

bool is_dyadic(const Rational& number) { return mpz_popcount(number.get_den_mpz_t()) == 1; }

GameId GameStore::compact(const Compact& value) {
  if (const auto known = compact_ids_.find(value); known != compact_ids_.end()) return known->second;
  budget_.tick(8);
  const GameId stop = value.is_number() ? static_cast<GameId>(nodes_.size()) : number(value.number);
  const GameId id = add({.stops = {stop, stop}, .rounded = value.number.get_d()});
  nodes_[id].compact = &compact_ids_.emplace(value, id).first->first;
  return id;
}

OptionLists GameStore::options_of(const Compact& value) {
  const auto& [x, ups, star] = value;
  OptionLists lists;
  if (value.is_number()) {
    const Rational step(1, x.get_den());
    for (std::size_t side = 0; side < 2; ++side) {
      if (step < 1 || sgn(x) == direction_of(side)) lists[side] = {number(x - direction_of(side) * step)};
    }
  } else if (ups == 0) {
    const std::size_t count = budget_.reserve_items(star, 2 * sizeof(Node));
    for (std::size_t less = 0; less < count; ++less) lists[0].push_back(compact({.number = x, .star = less}));
    lists[1] = lists[0];
  } else {
    const std::size_t ahead = ups > 0 ? 0 : 1;
    lists[ahead] = {number(x)};
    lists[1 - ahead] = {compact({.number = x, .ups = ups - direction_of(ahead), .star = star ^ 1})};
    if (abs(ups) == 1 && star == 1) lists[ahead].push_back(compact({.number = x, .star = 1}));
  }
  return lists;
}

std::optional<Compact> GameStore::recognise(const OptionLists& canonical) const {
  const auto& [left, right] = canonical;
  for (const GameIds& options : canonical) {
    if (!std::ranges::all_of(options, [this](GameId g) { return as_compact(g) != nullptr; })) return std::nullopt;
  }
  if (left.empty()) return Compact{.number = right.empty() ? Rational(0) : Rational(stop(right[0], 0) - 1)};
  if (right.empty()) return Compact{.number = stop(left[0], 0) + 1};
  const Rational& x = stop(left[0], 0);
  if (is_number(left[0]) && is_number(right[0]) && left.size() + right.size() == 2 && x < stop(right[0], 0))
    return Compact{.number = (x + stop(right[0], 0)) / 2};
  const auto is_small_nimber = [&](GameId g) {
    return stop(g, 0) == x && as_compact(g)->ups == 0 && as_compact(g)->star < left.size();
  };
  if (left == right && std::ranges::all_of(left, is_small_nimber)) return Compact{.number = x, .star = left.size()};
  for (std::size_t ahead = 0; ahead < 2; ++ahead) {
    const GameIds& own = canonical[ahead];
    const Compact& reply = *as_compact(canonical[1 - ahead][0]);
    if (canonical[1 - ahead].size() > 1 || !is_number(own[0]) || stop(own[0], 0) != x || reply.number != x) continue;
    const bool up_star = own.size() == 2 && reply.is_number() && stop(own[1], 0) == x && as_compact(own[1])->ups == 0 &&
                         as_compact(own[1])->star == 1;
    if (up_star || (own.size() == 1 && sgn(reply.ups) != -direction_of(ahead)))
      return Compact{.number = x, .ups = reply.ups + direction_of(ahead), .star = reply.star ^ 1};
  }
  return std::nullopt;
}

Integer GameStore::spare_moves(GameId g, std::size_t side) {
  const Integer most = floor_of(direction_of(side) * stop(g, 1 - side));
  return prefers(side, g, number(direction_of(side) * most)) ? most : most - 1;
}

}  // namespace quod
