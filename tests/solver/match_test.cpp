#include "quod/match.h"

#include "engines/random_games.h"
#include "support.h"

namespace quod::testing {
namespace {

/// quod moves first, against random replies. Returns whether it was in a won position.
bool expect_no_win_lost(const Input& input, const std::optional<std::string>& from, Dice& dice) {
  constexpr std::size_t kLongestGame = 400;
  Match match(input, from, false, {});
  const std::optional<Match::Fate> promised = match.fate();
  while (!match.ending() && match.moves_made() < kLongestGame) {
    if (match.moves_made() % 2 == 1) {
      const std::vector<Match::Choice> choices = match.moves(50);
      match.play(choices[dice.below(choices.size())].move);
    } else {
      match.advice();
      match.follow_advice();
    }
  }
  const bool own_turn = match.moves_made() % 2 == 0;
  if (promised == Match::Fate::Wins) {
    EXPECT_EQ(match.ending(), own_turn ? Match::Fate::Wins : Match::Fate::Loses) << input.text;
  } else if (promised == Match::Fate::Draws) {
    EXPECT_NE(match.ending(), own_turn ? Match::Fate::Loses : Match::Fate::Wins) << input.text;
  }
  return promised == Match::Fate::Wins;
}

TEST(Matches, NeverLoseAWonPositionOfTheLibrary) {
  Dice dice(81);
  int won = 0;
  for (const LibraryGame& game : library())
    won += expect_no_win_lost(game_named(game.name), std::nullopt, dice) ? 1 : 0;
  for (const char* goal : {"make", "avoid", "break"})
    won += expect_no_win_lost({}, fmt::format("claim(lines(3, 4, 3), '{}')", goal), dice) ? 1 : 0;
  EXPECT_GT(won, 10);
}

TEST(Matches, NeverLoseAWonPositionWherePlayCanCycle) {
  Dice dice(82);
  int won = 0;
  for (int round = 0; round < 200; ++round)
    won += expect_no_win_lost({.text = random_graph_game(dice, false).rules}, "1", dice) ? 1 : 0;
  EXPECT_GT(won, 30);
}

}  // namespace
}  // namespace quod::testing
