// Solves a game, takes its answer apart, writes a proof, and checks it.
#include <quod/check.h>
#include <quod/quod.h>
#include <quod/render.h>

#include <iostream>

int main() try {
  const quod::Input puzzle{.name = "balls",
                           .text =
                               "heap n\n"
                               "move (a, n-2-a) for a in 0..n-2\n"
                               "ask [n for n in 2..18 if loses(n)]\n"};
  quod::Solver solver(puzzle, {.time_limit_seconds = 60, .keep_evidence = true, .keep_data = true});
  const quod::Answer answer = solver.answer(0);
  if (!answer.data) {
    std::cerr << answer.detail << '\n';
    return 3;
  }
  for (const quod::Datum& row : answer.data->items) std::cout << "A row of " << row.number << " is lost.\n";

  solver.write_proof("balls.proof");
  std::cout << quod::render_text(quod::check(puzzle, "balls.proof").answers.at(0));
} catch (const quod::InputError& error) {
  std::cerr << quod::render_text(error.diagnostic(), "error");
  return 2;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
