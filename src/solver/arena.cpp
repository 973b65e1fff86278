#include "solver/arena.h"

#include <sstream>

namespace quod {

std::vector<Step> Arena::steps_where(const Turn& turn, std::size_t most, FunctionRef<bool(const Step&)> test) {
  std::vector<Step> found;
  for_each_step(turn, [&](const Step& step) {
    const auto is_same = [&](const Step& other) {
      return equal(other.after.position, step.after.position) && equal(other.points, step.points);
    };
    if (test(step) && std::ranges::none_of(found, is_same)) found.push_back(step);
    return found.size() < most;
  });
  return found;
}

Values cells_named(const std::string& text) {
  Values cells;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const bool named = word.size() >= 2 && word.size() <= 5 && word[0] >= 'a' && word[0] <= 'z' &&
                       word.find_first_not_of("0123456789", 1) == std::string::npos;
    if (!named) return {};
    cells.push_back(Value::tuple({Value::small(std::stoi(word.substr(1))), Value::small(word[0] - 'a' + 1)}));
  }
  return cells;
}

}  // namespace quod
