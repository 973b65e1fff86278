// Colouring the cells of a family so that few sets, or none, are in one colour.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/budget.h"

namespace quod {

struct ColouringProblem {
  std::size_t cells = 0;
  /// Ascending and distinct, as are the cells in each. An empty set counts as one-coloured.
  std::vector<std::vector<std::uint32_t>> sets;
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

/// A stored refutation is of exactly these clauses, in this order. Other clauses need a new number, and the old code.
inline constexpr std::uint64_t kColouringEncoding = 1;

/// Clauses that can be satisfied exactly when some colouring has at most `allowed` one-coloured sets.
Cnf colouring_clauses(const ColouringProblem& problem, std::size_t allowed, Budget& budget);

/// The colouring in a model of those clauses. `model[v]` is the value of variable v.
Colouring colouring_in(const std::vector<bool>& model, const ColouringProblem& problem);

}  // namespace quod
