// Colouring the cells of a family so that few sets, or none, are in one colour.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.h"
#include "rules/set_system.h"

namespace quod {

struct ColouringProblem {
  std::size_t cells = 0;
  /// An empty set counts as one-coloured.
  Sets sets;
  std::size_t colours = 2;
  /// Whether the sizes of the colour classes must differ by at most 1.
  bool balanced = false;

  auto operator<=>(const ColouringProblem&) const = default;
};

/// The colour of each cell, from 0.
using Colouring = std::vector<std::uint32_t>;

/// Whether it gives each cell one of the colours, in balance if that is asked for.
bool fits(const Colouring& colouring, const ColouringProblem& problem);

/// The numbers of the sets that are in one colour.
std::vector<std::size_t> monochrome_sets(const Colouring& colouring, const ColouringProblem& problem);

/// Clauses as in DIMACS: nonzero literals, with a 0 after each clause.
struct Cnf {
  int variables = 0;
  std::vector<int> literals;
};

/// Symmetries send a colouring to others that are as good. Read each along `order`, like a word: the first of them
/// in the dictionary comes no later than any of its images, so only such colourings need be tried.
struct Breaking {
  /// The image of a colouring gives cell x the colour colours[colour of cells[x]].
  struct Symmetry {
    Permutation cells;
    Permutation colours;
  };
  CellList order;
  std::vector<Symmetry> symmetries;
};

/// How a refutation goes. A stored one is of exactly these clauses, in this order; others need a new number.
inline constexpr std::uint64_t kPlainClauses = 1;
inline constexpr std::uint64_t kBreakingClauses = 2;
inline constexpr std::uint64_t kBranchingTree = 3;

/// Clauses that can be satisfied exactly when some colouring has at most `allowed` one-coloured sets.
Cnf colouring_clauses(const ColouringProblem& problem, std::size_t allowed, const std::optional<Breaking>& breaking,
                      Budget& budget);

/// The literal in them that says that the cell has the colour.
int has_colour(const ColouringProblem& problem, std::size_t cell, std::size_t colour);

/// The colouring in a model of those clauses. `model[v]` is the value of variable v.
Colouring colouring_in(const std::vector<bool>& model, const ColouringProblem& problem);

}  // namespace quod
