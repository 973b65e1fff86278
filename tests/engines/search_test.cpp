#include <algorithm>
#include <set>

#include "engines/random_games.h"

namespace quod::testing {
namespace {

using Fates = std::array<std::vector<std::string>, 2>;

/// Sweeps all positions until nothing changes. What is never decided is drawn.
Fates fates_by_sweeping(const GraphGame& game) {
  const std::size_t size = game.endings.size();
  Fates fates{std::vector<std::string>(size, "draws"), std::vector<std::string>(size, "draws")};
  for (Fates before; before != fates;) {
    before = fates;
    for (std::size_t turn = 0; turn < 2 * size; ++turn) {
      const std::size_t player = turn % 2;
      const std::vector<std::size_t>& options = game.options[player][turn / 2];
      const auto with_fate = [&](const char* fate) {
        return std::ranges::count_if(options, [&](std::size_t m) { return before[1 - player][m] == fate; });
      };
      std::string& fate = fates[player][turn / 2];
      if (with_fate("loses") > 0) fate = "wins";
      if (with_fate("wins") == std::ssize(options)) fate = options.empty() ? game.stuck : "loses";
      if (!game.endings[turn / 2].empty()) fate = game.endings[turn / 2];
    }
  }
  return fates;
}

/// The answers to one question for each position and mover, asked in a random order, as answers[player][position].
Fates answers_for_all(const GraphGame& game, const std::string& question, Dice& dice) {
  const std::size_t size = game.endings.size();
  std::vector<std::size_t> turns;
  for (std::size_t turn = 0; turn < 2 * size; ++turn)
    turns.insert(turns.begin() + static_cast<std::ptrdiff_t>(dice.below(turn + 1)), turn);
  std::string text = game.rules + "let q(n, m) = " + question + "\n";
  for (const std::size_t turn : turns)
    text += fmt::format("ask q({}, '{}')\n", turn / 2, turn % 2 == 0 ? "left" : "right");
  const std::vector<Answer> answers = solve({.text = text});
  Fates found{std::vector<std::string>(size), std::vector<std::string>(size)};
  for (std::size_t i = 0; i < turns.size(); ++i) {
    std::string& value = found[turns[i] % 2][turns[i] / 2] = answers[i].value.value_or("unknown");
    std::erase(value, '"');
  }
  return found;
}

TEST(Search, MatchesSweepingOnRandomGames) {
  Dice dice(6);
  for (int round = 0; round < 300; ++round) {
    const GraphGame game = random_graph_game(dice, false);
    ASSERT_EQ(answers_for_all(game, "'wins' if wins(n, mover=m) else 'draws' if draws(n, mover=m) else 'loses'", dice),
              fates_by_sweeping(game))
        << game.rules;
  }
}

TEST(Search, BestOptionsKeepTheFateAndAlwaysReachTheWin) {
  Dice dice(7);
  for (int round = 0; round < 300; ++round) {
    const GraphGame game = random_graph_game(dice, false);
    const Fates fates = fates_by_sweeping(game);
    const Fates best = answers_for_all(game, "best_option(n, mover=m)", dice);
    // Hold every winner to the best option. A reply that goes round in circles would turn a win into a draw.
    GraphGame held = game;
    for (std::size_t turn = 0; turn < 2 * game.endings.size(); ++turn) {
      std::vector<std::size_t>& options = held.options[turn % 2][turn / 2];
      const std::string& choice = best[turn % 2][turn / 2];
      ASSERT_EQ(choice == "None", options.empty() || !game.endings[turn / 2].empty()) << game.rules;
      if (choice == "None") continue;
      ASSERT_THAT(options, ::testing::Contains(std::stoul(choice))) << game.rules;
      if (fates[turn % 2][turn / 2] != "loses") options = {std::stoul(choice)};
    }
    ASSERT_EQ(fates_by_sweeping(held), fates) << game.rules;
  }
}

TEST(Search, NimbersAndScoresMatchTheirRecurrences) {
  Dice dice(8);
  for (int round = 0; round < 100; ++round) {
    GraphGame game = random_graph_game(dice, true);
    std::vector<int> nimbers;
    std::vector<int> scores;
    for (const std::vector<std::size_t>& options : game.options[0]) {
      std::set<int> seen;
      std::set<int> totals;
      for (const std::size_t m : options) {
        seen.insert(nimbers[m]);
        totals.insert(static_cast<int>(m % 5) - scores[m]);
      }
      for (nimbers.push_back(0); seen.contains(nimbers.back());) ++nimbers.back();
      scores.push_back(totals.empty() ? 0 : *totals.rbegin());
    }
    const Fates found_nimbers = answers_for_all(game, "grundy(n)", dice);
    game.rules.insert(game.rules.find(" for m"), " scoring m % 5");
    const Fates found_scores = answers_for_all(game, "score(n)", dice);
    for (std::size_t n = 0; n < nimbers.size(); ++n) {
      ASSERT_EQ(found_nimbers[0][n], std::to_string(nimbers[n])) << game.rules;
      ASSERT_EQ(found_scores[0][n], std::to_string(scores[n])) << game.rules;
    }
  }
}

TEST(Search, HeapsSolvedApartMatchTheWholePosition) {
  Dice dice(9);
  const std::string question = "[outcome(p) for p in multisets(0..6, 3)]";
  for (int round = 0; round < 40; ++round) {
    std::string moves;
    for (int i = dice.roll(1, 2); i > 0; --i) {
      moves += "move " +
               dice.pick({"n-2", "n // 2", "(a, n-1-a) for a in 0..n-1", "(n//3, n//3)", "n-k for k in 1..n if n % k",
                          "n+1 if n == 3", "n-1 if n > 2"}) +
               "\n";
    }
    // A rule for one player only, though never legal, keeps the heaps from being taken apart.
    ASSERT_EQ(ask(question, "heap n\n" + moves), ask(question, "heap n\nleft: move 0 if False\n" + moves)) << moves;
  }
}

TEST(Search, NamesRetrogradeAnalysisOnlyWherePlayCycled) {
  const std::string rules = "state n\nmove n-1 if n < 10\nmove 21-n if n in (10, 11)\nmove 10 if n == 12\n";
  std::vector<std::string> methods;
  for (const Answer& answer :
       solve({.text = rules + "ask wins(3)\nask draws(10)\nask draws(12)\nask wins(7)\nask draws(11)"}))
    methods.push_back(answer.method);
  const auto cyclic = HasSubstr("retrograde analysis");
  EXPECT_THAT(methods, ::testing::ElementsAre("complete search", cyclic, cyclic, "complete search", cyclic));
}

TEST(Search, GoesDeepAndRecoversFromALimit) {
  EXPECT_EQ(ask("wins(200001), grundy(200000)", "state n\nmove n-1"), "(True, 0)");
  std::atomic<bool> cancel = false;
  Solver solver({.text = "state n\nmove n+1 if n > 5\nmove n-1 if n <= 5\nask wins(6)\nask wins(5)"},
                {.cancel = &cancel, .on_progress = [&](const std::string&) { cancel = true; }});
  EXPECT_THAT(solver.answer(0).detail, HasSubstr("6 → 7 → 8 → 9 → …"));
  cancel = false;
  EXPECT_EQ(solver.answer(1).value, "True");
}

}  // namespace
}  // namespace quod::testing
