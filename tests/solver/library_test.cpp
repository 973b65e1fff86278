// What holds for every game in the library, from its `start`.
#include "lang/library.h"

#include "check/proof_bench.h"

namespace quod::testing {
namespace {

TEST(Library, EveryGameIsConsistentFromItsStart) {
  for (const LibraryEntry& game : library_entries()) {
    const std::size_t line = game.text.find("\nstart ");
    ASSERT_NE(line, std::string::npos) << game.name;
    const std::string_view start = game.text.substr(line + 7, game.text.find('\n', line + 1) - line - 7);
    const ProofBench bench(
        fmt::format("use {}\nlet p = ({})\nlet best = best_option(p)\n"
                    "ask len(options(p)) > 0, best in options(p), wins(p) + loses(p) + draws(p) == 1\n"
                    "ask wins(p) == loses(best, mover='right'), wins(p) == (winning_moves(p) != []), loses(p) == "
                    "all(wins(q, mover='right') for q in options(p))",
                    game.name, start));
    for (const Answer& answer : bench.answers) EXPECT_EQ(answer.value, "(True, True, True)") << game.name;
    EXPECT_EQ(bench.verdict(bench.puzzle), "accepted") << game.name;
  }
}

}  // namespace
}  // namespace quod::testing
