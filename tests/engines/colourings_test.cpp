#include <algorithm>
#include <set>

#include "engines/colourings/colouring_engine.h"
#include "support.h"

namespace quod::testing {
namespace {

ColouringProblem random_problem(Dice& dice) {
  ColouringProblem problem{.cells = 1 + dice.below(7), .colours = 1 + dice.below(3), .balanced = dice.one_in(2)};
  std::set<std::vector<std::uint32_t>> sets;
  for (std::size_t i = dice.below(16); i > 0; --i) {
    std::set<std::uint32_t> cells;
    for (int j = dice.one_in(30) ? 0 : dice.roll(2, 4); j > 0; --j)
      cells.insert(static_cast<std::uint32_t>(dice.below(problem.cells)));
    sets.emplace(cells.begin(), cells.end());
  }
  problem.sets.assign(sets.begin(), sets.end());
  return problem;
}

std::size_t fewest_by_brute_force(const ColouringProblem& problem) {
  std::size_t fewest = problem.sets.size();
  for (Colouring colouring(problem.cells);;) {
    if (fits(colouring, problem)) fewest = std::min(fewest, monochrome_sets(colouring, problem).size());
    auto digit = colouring.begin();
    while (digit != colouring.end() && ++*digit == problem.colours) *digit++ = 0;
    if (digit == colouring.end()) return fewest;
  }
}

TEST(Colourings, MatchBruteForceOnRandomFamilies) {
  Dice dice(10);
  Budget budget;
  for (int round = 0; round < 300; ++round) {
    const ColouringProblem problem = random_problem(dice);
    const std::size_t fewest = fewest_by_brute_force(problem);
    ASSERT_EQ(ColouringEngine(budget).proper_colouring(problem).has_value(), fewest == 0) << round;
    const Colouring best = ColouringEngine(budget).best_colouring(problem);
    ASSERT_TRUE(fits(best, problem));
    ASSERT_EQ(monochrome_sets(best, problem).size(), fewest) << round;
  }
}

TEST(Colourings, BalanceAndMonochromeMeanWhatTheySay) {
  const ColouringProblem problem{.cells = 4, .sets = {{}, {0, 1}, {1, 2}}, .colours = 3, .balanced = true};
  EXPECT_TRUE(fits({0, 0, 1, 2}, problem));
  EXPECT_FALSE(fits({0, 0, 1, 1}, problem));
  EXPECT_FALSE(fits({0, 1, 2, 3}, problem));
  EXPECT_THAT(monochrome_sets({0, 0, 1, 2}, problem), ::testing::ElementsAre(0, 1));
}

}  // namespace
}  // namespace quod::testing
