// Bouton's theorem. Nim is lost just when the nim-sum is 0. Misère play differs only where no heap exceeds 1, and
// there the fates are reversed.
#include <algorithm>

#include "rules/game.h"
#include "rules/shortcuts/shortcut.h"

namespace quod {
namespace {

Integer nim_sum(const Value& position) {
  Integer sum = 0;
  for (const Value& heap : position.items()) sum ^= heap.as_integer();
  return sum;
}

class Nim final : public Shortcut {
 public:
  explicit Nim(bool misere) : misere_(misere) {}

  [[nodiscard]] Method method() const override { return Method::Bouton; }

  std::optional<bool> wins(const Value& position) override {
    const bool only_ones = position.items().empty() || equal(position.items().back(), Value::small(1));
    return (nim_sum(position) != 0) != (misere_ && only_ones);
  }

  std::optional<Integer> nimber(const Value& position) override {
    return misere_ ? std::nullopt : std::optional(nim_sum(position));
  }

  std::optional<Value> winning_option(const Value& position) override {
    const Integer sum = nim_sum(position);
    for (std::size_t i = 0; i < position.items().size(); ++i) {
      const Integer heap = position.items()[i].as_integer();
      if (i > 0 && equal(position.items()[i], position.items()[i - 1])) continue;
      for (const Integer& left : {Integer(heap ^ sum), Integer(0), Integer(1)}) {
        if (left >= heap) continue;
        Value option =
            Value::tuple(with_heap_replaced(position, i, left == 0 ? Values{} : Values{Value::integer(left)}));
        if (wins(option) == false) return option;
      }
    }
    return std::nullopt;
  }

 private:
  bool misere_;
};

}  // namespace

std::unique_ptr<Shortcut> nim_shortcut(bool misere) { return std::make_unique<Nim>(misere); }

}  // namespace quod
