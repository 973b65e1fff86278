#include "solver/explanation.h"

#include <fmt/core.h>

#include "base/text.h"
#include "lang/printing.h"

namespace quod {
namespace {

constexpr std::size_t kOptionsShown = 12;
constexpr std::size_t kStepsForExample = 1'000'000;
constexpr std::int64_t kExampleHeap = 7;

std::string reason_for_search(Game& game, const Grounds& grounds) {
  if (const char* obstacle = game.has_boards() ? game.obstacle_to_values() : game.obstacle_to_nimbers())
    return fmt::format("No faster method applies when {}.", obstacle);
  if (game.shortcut() != nullptr || game.board_form() != nullptr)
    return "The faster method for these rules does not cover positions of this size or kind.";
  const bool cycles = grounds.has(Method::Retrograde);
  return fmt::format("No faster method applies: {}.{}", game.obstacle_to_shape(),
                     cycles ? " Play can also cycle." : "");
}

std::string options_of(Game& game, const Turn& turn) {
  const std::string position = print(game.shown(turn.position));
  if (game.ended(turn)) return fmt::format("At {}, an `end` rule stops play.", position);
  std::vector<std::string> shown;
  const bool all = game.for_each_move(turn, [&](const Move& move) {
    std::string text = print(game.shown(move.after.position));
    if (const std::optional<Value> label = game.label(turn, move)) text += " as " + print(*label);
    if (game.scoring()) text += " scoring " + print(game.points(move));
    if (std::ranges::count(shown, text) == 0) shown.push_back(std::move(text));
    return shown.size() <= kOptionsShown;
  });
  if (!all) shown.back() = "…";
  const char* const side = turn.mover == Player::Left ? "Left" : "Right";
  return fmt::format("From {}, {} {}.", position, game.partisan() ? side : "a player",
                     shown.empty() ? "has no move" : "may move to " + joined(shown, ", "));
}

std::optional<Turn> example_for(Puzzle& puzzle, bool searched) {
  if (puzzle.example) return puzzle.example;
  Game& game = puzzle.game();
  if (!searched && !puzzle.grounds().has(Method::HeapTable) && !puzzle.grounds().has_shortcut()) return std::nullopt;
  if (const std::optional<Formula>& start = game.rules().start)
    return Turn{.position = game.position_from({puzzle.evaluator().value_of(*start)})};
  return game.has_heaps() ? std::optional(Turn{.position = Value::tuple({Value::small(kExampleHeap)})}) : std::nullopt;
}

}  // namespace

std::vector<std::string> explanation(Puzzle& puzzle) {
  std::vector<std::string> notes;
  if (!puzzle.has_game()) return notes;
  const Grounds grounds = puzzle.grounds();
  const bool searched =
      grounds.has(Method::Search) || grounds.has(Method::SpragueGrundy) || grounds.has(Method::Minimax);
  if (searched) notes.push_back(reason_for_search(puzzle.game(), grounds));
  try {
    const Budget::Allowance allowance(puzzle.budget(), kStepsForExample);
    if (const std::optional<Turn> example = example_for(puzzle, searched))
      notes.push_back(options_of(puzzle.game(), *example));
  } catch (const LimitReached&) {
    notes.emplace_back("There was no time to list a position's options.");
  } catch (const InputError& error) {
    notes.push_back(fmt::format("Listing a position's options met an error on line {}: {}.", error.diagnostic().line,
                                error.what()));
  }
  return notes;
}

}  // namespace quod
