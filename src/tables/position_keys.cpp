#include "tables/position_keys.h"

#include <algorithm>
#include <array>

#include "lang/encoding.h"

namespace quod {
namespace {

constexpr std::size_t kPageBytes = std::size_t{1} << 16;

std::optional<Key> packed(const Values& items) {
  std::array<std::int64_t, keys::kMaxFields> fields{};
  if (items.size() > fields.size()) return std::nullopt;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!items[i].is(Kind::Int)) return std::nullopt;
    fields[i] = items[i].as_small();
  }
  return keys::pack(std::span(fields).first(items.size()));
}

}  // namespace

Key PositionKeys::key_of(const Turn& turn) {
  const std::optional<Key> key = packed(turn.position.items());
  return (key ? *key : intern(turn.position)) | (turn.mover == Player::Right ? keys::kRightMoves : 0);
}

Key PositionKeys::intern(const Value& position) {
  budget_.tick(position.weight() / 8);
  if (position.weight() > scratch_.capacity()) budget_.reserve(std::size_t{8} * position.weight());
  scratch_.clear();
  encode(position, scratch_);
  if (const auto known = numbers_.find(scratch_); known != numbers_.end()) return keys::kInterned | known->second;

  reserve_growth(numbers_, budget_);
  if (pages_.empty() || pages_.back().size() + scratch_.size() > pages_.back().capacity()) {
    pages_.emplace_back().reserve(std::max(kPageBytes, scratch_.size()));
  }
  const std::string& page = pages_.back() += scratch_;
  const std::string_view stored = std::string_view(page).substr(page.size() - scratch_.size());
  budget_.push(encodings_, stored);
  numbers_.emplace(absl::string_view(stored.data(), stored.size()), encodings_.size() - 1);
  return keys::kInterned | (encodings_.size() - 1);
}

Turn PositionKeys::turn_of(Key key) const {
  const Player mover = (key & keys::kRightMoves) != 0 ? Player::Right : Player::Left;
  if ((key & keys::kInterned) != 0) {
    return {.position = Decoder(encodings_[key & (keys::kRightMoves - 1)]).value(), .mover = mover};
  }
  Values items(keys::field_count(key));
  const unsigned width = keys::field_width(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = Value::small(keys::field(key, i, width));
  return {.position = Value::tuple(std::move(items)), .mover = mover};
}

}  // namespace quod
