#include "support.h"

namespace quod::testing {
namespace {

// Each would take hours or more, so one that ignored the limit would end the test at its own.
TEST(Budgets, EndlessWorkIsStopped) {
  for (const char* question : {"pow(3, long, long + 4)",
                               "prime(long)",
                               "divisors(long)",
                               "divisors((2**89 - 1) * (2**107 - 1))",
                               "lcm(1..10**9)",
                               "sum(1/i for i in 1..10**9)",
                               "prod(1..10**9)",
                               "len(digits(long**9, base=7))",
                               "number([1] * 10**7)",
                               "without([*1..10**6], *reversed(1..10**6))",
                               "len(partitions(500))",
                               "count(p for p in permutations(1..20) if p[0] > p[1])",
                               "len(squares(1000, 1000))",
                               "len(cliques(200, 8))",
                               "colourable(cliques(43, 5))",
                               "count_colourings(lines(12, 12, 5))",
                               "fewest_monochrome(squares(20, 20))",
                               "largest_free(squares(20, 20))",
                               "outcome(claim(squares(9, 9), 'avoid'))",
                               "sum(game('+-' + str(i)) for i in 1..200)",
                               "period()",
                               "losing(1..10**15)"}) {
    const Answer answer = answer_to(question, "use officers\nlet long = 7**10**6 + 2", {.time_limit_seconds = 0.1});
    EXPECT_THAT(answer.detail, HasSubstr(" limit of ")) << question;
  }
}

TEST(Budgets, ReadingTheRulesIsWorkToo) {
  EXPECT_THROW(Solver({.text = "octal str(sum(i % 7 for i in 1..10**15))"}, {.time_limit_seconds = 0.05}), Unfinished);
  EXPECT_THROW(Solver({.text = std::string(1 << 22, '\n')}, {.memory_bytes = 1 << 20}), Unfinished);
}

TEST(Budgets, LongOperandsTakeOtherRoutesToTheSameValues) {
  expect_answers("let m = 3**6000 + 2",
                 {{"pow(-5, 1000, m) == (-5)**1000 % m, pow(5, -3, m) * 125 % m, pow(5, 0, m)", "(True, 1, 1)"},
                  {"pow(2, 10**30000, 7), pow(3, -1, 1)", "(2, 0)"},
                  {"binomial(10**6, 2000) == prod(10**6 - 1999..10**6) // factorial(2000)", "True"},
                  {"'é' * 10**5 + 'b' in 'é' * 10**6, 'é' * 10**5 + 'b' in 'é' * 10**6 + 'bc'", "(False, True)"}});
}

}  // namespace
}  // namespace quod::testing
