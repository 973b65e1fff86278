#include "support.h"
#include "values/notation.h"
#include "values/thermograph.h"

namespace quod::testing {
namespace {

/// A game as it is defined, with no simplification.
struct Tree {
  std::array<std::vector<Tree>, 2> options;
};

Tree random_tree(Dice& dice, int depth) {
  Tree tree;
  for (std::vector<Tree>& options : tree.options) {
    for (int i = depth == 0 ? 0 : dice.roll(0, 5) / 2 + dice.roll(0, 1); i > 0; --i)
      options.push_back(random_tree(dice, dice.roll(depth / 2, depth - 1)));
  }
  return tree;
}

bool at_most(const Tree& g, const Tree& h) {
  return std::ranges::none_of(g.options[0], [&](const Tree& left) { return at_most(h, left); }) &&
         std::ranges::none_of(h.options[1], [&](const Tree& right) { return at_most(right, g); });
}

Tree sum_of(const Tree& g, const Tree& h) {
  Tree sum;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Tree& option : g.options[side]) sum.options[side].push_back(sum_of(option, h));
    for (const Tree& option : h.options[side]) sum.options[side].push_back(sum_of(g, option));
  }
  return sum;
}

GameId id_of(GameStore& store, const Tree& tree) {
  OptionLists lists;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Tree& option : tree.options[side]) lists[side].push_back(id_of(store, option));
  }
  return store.from_options(lists);
}

/// Each is made from earlier ones, so they grow hotter and more intricate.
GameIds random_games(GameStore& store, Dice& dice, std::size_t count) {
  GameIds games;
  for (const char* text : {"0", "*", "*2", "^", "v*", "^^", "^<2>", "v[3]*", "1", "-2", "3/4", "1*", "Tiny(1)", "+-1"})
    games.push_back(read_game(store, text));
  const auto pick = [&] { return games[dice.below(dice.one_in(2) ? games.size() : 14)]; };
  while (games.size() < count) {
    const GameId game = dice.one_in(4)   ? store.sum(pick(), pick())
                        : dice.one_in(2) ? store.from_options({{{pick()}, {pick()}}})
                                         : store.from_options({{{pick(), pick()}, {pick(), pick()}}});
    if (store.weight(game) < 60) games.push_back(game);
  }
  return games;
}

TEST(GameValues, AgreeWithTheDefinitionsOnRandomTrees) {
  Dice dice(71);
  Budget budget;
  GameStore store(budget);
  for (int round = 0; round < 1500; ++round) {
    const Tree a = random_tree(dice, 4);
    const Tree b = random_tree(dice, round % 2 == 0 ? 4 : 2);
    const GameId g = id_of(store, a);
    const GameId h = id_of(store, b);
    ASSERT_EQ(store.at_most(g, h), at_most(a, b)) << write_game(store, g) << ' ' << write_game(store, h);
    ASSERT_EQ(g == h, at_most(a, b) && at_most(b, a)) << write_game(store, g) << ' ' << write_game(store, h);
    if (round % 10 == 1) {
      ASSERT_EQ(store.sum(g, h), id_of(store, sum_of(a, b)));
    }
  }
}

TEST(GameValues, FormAnOrderedGroup) {
  Dice dice(72);
  Budget budget;
  GameStore store(budget);
  const GameIds games = random_games(store, dice, 300);
  for (int round = 0; round < 300; ++round) {
    const GameId f = games[dice.below(games.size())];
    const GameId g = games[dice.below(games.size())];
    const GameId h = games[dice.below(games.size())];
    ASSERT_EQ(store.sum(store.sum(f, g), h), store.sum(f, store.sum(g, h)));
    ASSERT_EQ(store.sum(g, store.negative(g)), kZeroGame);
    ASSERT_EQ(store.negative(store.sum(g, h)), store.sum(store.negative(g), store.negative(h)));
    ASSERT_EQ(store.at_most(g, h), store.at_most(store.sum(f, g), store.sum(f, h)));
    ASSERT_EQ(store.multiple(g, -2), store.negative(store.sum(g, g)));
    const Thermograph whole = thermograph(store, store.sum(g, h));
    ASSERT_EQ(whole.mean(), thermograph(store, g).mean() + thermograph(store, h).mean());
    ASSERT_LE(whole.temperature, std::max(thermograph(store, g).temperature, thermograph(store, h).temperature));
    ASSERT_EQ(whole.walls[1][0].stop, store.stop(store.sum(g, h), 1));
  }
}

TEST(GameValues, ReadBackWhatTheyPrintAndPackAlikeInEveryStore) {
  Dice dice(73);
  Budget budget;
  GameStore store(budget);
  for (const GameId g : random_games(store, dice, 1500)) {
    const std::string text = write_game(store, g);
    GameStore other(budget);
    ASSERT_EQ(read_game(store, text), g) << text;
    ASSERT_EQ(pack_game(other, read_game(other, text)), pack_game(store, g)) << text;
    ASSERT_EQ(unpack_game(store, pack_game(store, g)), g) << text;
  }
}

TEST(GameValues, PrintInTheFirstFormThatFits) {
  for (const char* text : {"-1/2",
                           "^^",
                           "v3",
                           "*2",
                           "1/2^*",
                           "^<2>",
                           "^[2]",
                           "-1v<3>*2",
                           "1*2",
                           "+-1",
                           "+-(1*)",
                           "+-{*,^}",
                           "Tiny(2)",
                           "1Miny(2)",
                           "{1,{2|0}|0}",
                           "{3|2||1|||0}",
                           "{{5|4||3|||2||||1}|0}",
                           "+-{2|1}",
                           "+-{^<2>*,^,{0|^,+-{*,^}},{^^*|v,+-{*,^}}}",
                           "100000000000000000000^100000000000000000000*100000000000000000000"}) {
    EXPECT_EQ(ask(fmt::format("game('{}')", text)), text);
  }
}

TEST(GameValues, AreValuesOfTheLanguage) {
  expect_answers(
      "let up = game('^')",
      {
          {"10**30 * up + game('*') - 1/2", "-1/2^1000000000000000000000000000000*"},
          {"up - up, {up, game('{0|*}')}, sum([up] * 3), game(3)", "(0, {^}, ^3, 3)"},
          {"up > 0, up < 1/1024, up >= game('*'), up != game('*')", "(True, True, False, True)"},
          {"stops(game('{3|2||0}')), temperature(3/4), mean(up)", "((2, 0), -1/4, 0)"},
          {"thermograph(game('{3|2||0}'))", "([(0, 2), (1/2, 2), (5/4, 5/4)], [(0, 0), (5/4, 5/4)])"},
          {"game('{10000000000000000000000|}'), game(' { | } '), game('1 + ↑')", "(10000000000000000000001, 0, 1^)"},
      });
  expect_complaints("let up = game('^')", {
                                              {"sorted([up, 1])", "cannot be sorted"},
                                              {"max(up, game('*'))", "cannot be sorted"},
                                              {"up + 1/3", "powers of 2"},
                                              {"up * up", "multiply by integers"},
                                              {"game('1/3')", "powers of 2"},
                                              {"game('{1|2|3}')", "two bars of one length"},
                                              {"game('{1}')", "a bar should come"},
                                              {"game('{1|0')", "`}` should come next"},
                                              {"game('')", "a value should come"},
                                              {"game('1/0')", "a positive number"},
                                              {"mean('..')", "value(position)"},
                                          });
}

TEST(GameValues, OfHeapsAndStates) {
  constexpr const char* kHeaps = "heap n\nleft: move n-1\nright: move n-2";
  expect_answers(kHeaps, {{"value(1), value(2), value(3), value(2, 3)", "(1, {1|0}, 0, {1|0})"}});
  EXPECT_THAT(answer_to("outcome(1000, 999, 998, 997)", kHeaps).method, HasSubstr("canonical forms"));
  expect_answers("use nim", {{"value(10**20, 1)", "*100000000000000000001"}});
  expect_answers("state a, b\nleft: move (k, b) for k in 0..a-1\nright: move (a, b-1)", {{"value(5, 2)", "3"}});
  expect_complaints("state n\nleft: move (n+1) % 3\nright: move n-1", {{"value(1)", "can cycle"}});
  expect_complaints("use nim\nstuck wins", {{"value(1)", "no game values when a stuck player does not lose"}});
}

}  // namespace
}  // namespace quod::testing
