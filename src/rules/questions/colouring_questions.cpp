#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/errors.h"
#include "base/text.h"
#include "lang/printing.h"
#include "rules/questions/questions.h"

namespace quod {
namespace {

constexpr long kMaxColours = 1'000'000;

struct Family {
  /// Ascending. The problem numbers them in this order.
  Values cells;
  ColouringProblem problem;
};

/// From the arguments (sets, colours, balanced, cells).
std::shared_ptr<const Family> family_asked(Call& call) {
  Family family;
  std::vector<Values> sets;
  for (const Value& set : items_of(call[0], call.budget())) {
    if (!is_sequence(set)) refuse("a family holds sets of cells, not " + describe(set), "write it as [{1, 2}, {2, 3}]");
    sets.push_back(items_of(set, call.budget()));
  }
  if (const Value board = call[3].is(Kind::None) ? call[0].board() : call[3]; !board.is(Kind::None)) {
    family.cells = items_of(board, call.budget());
  } else {
    for (const Values& set : sets) family.cells.insert(family.cells.end(), set.begin(), set.end());
  }
  sort_distinct(family.cells);

  ColouringProblem& problem = family.problem;
  problem.cells = family.cells.size();
  problem.colours = call.has(1) ? static_cast<std::size_t>(call.between(1, 1, kMaxColours)) : 2;
  problem.balanced = call.flag(2);
  for (Values& set : sets) {
    call.budget().tick(set.size());
    sort_distinct(set);
    std::vector<std::uint32_t>& numbers = problem.sets.emplace_back();
    for (const Value& cell : set) {
      const auto found = std::ranges::lower_bound(family.cells, cell, TotalLess{});
      if (found == family.cells.end() || !equal(*found, cell)) {
        refuse(fmt::format("a set holds {}, which is not among `cells`", print(cell)),
               "add it to `cells`, or leave out the sets that hold it");
      }
      numbers.push_back(static_cast<std::uint32_t>(found - family.cells.begin()));
    }
  }
  std::ranges::sort(problem.sets);
  problem.sets.erase(std::ranges::unique(problem.sets).begin(), problem.sets.end());
  call.grounds().add(Method::Sat);
  return std::make_shared<const Family>(std::move(family));
}

Value colour_classes(const Family& family, const Colouring& colouring) {
  std::vector<Values> classes(family.problem.colours);
  for (std::size_t cell = 0; cell < colouring.size(); ++cell) classes[colouring[cell]].push_back(family.cells[cell]);
  Values lists;
  for (Values& cells : classes) lists.push_back(Value::list(std::move(cells)));
  return Value::list(std::move(lists));
}

/// The number of columns, if the cells are those of a whole grid.
std::optional<std::size_t> grid_width(const Values& cells) {
  if (cells.empty() || !cells.back().is(Kind::Tuple) || cells.back().items().size() != 2) return std::nullopt;
  const Value& last_column = cells.back().items()[1];
  if (!last_column.is(Kind::Int) || last_column.sign() <= 0) return std::nullopt;
  const auto width = static_cast<std::size_t>(last_column.as_small());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!equal(cells[i], Value::tuple({Value::count((i / width) + 1), Value::count((i % width) + 1)})))
      return std::nullopt;
  }
  return width;
}

std::string caption_of(const Family& family, const Colouring& colouring) {
  constexpr std::size_t kMaxNamed = 6;
  const std::vector<std::size_t> spoilt = monochrome_sets(colouring, family.problem);
  std::string caption =
      fmt::format("A colouring of {} with {}", counted(family.cells.size(), "cell"),
                  spoilt.empty() ? "no one-coloured set" : counted(spoilt.size(), "one-coloured set"));
  if (spoilt.size() > kMaxNamed) return caption + ":";
  for (const std::size_t number : spoilt) {
    Values cells;
    for (const std::uint32_t cell : family.problem.sets[number]) cells.push_back(family.cells[cell]);
    caption += ", " + print(Value::set(std::move(cells)));
  }
  return caption + ":";
}

Witness drawing(const Family& family, const Colouring& colouring, Budget& budget) {
  Witness witness{.layout = Witness::Layout::Grid, .caption = caption_of(family, colouring)};
  if (const std::optional<std::size_t> width = grid_width(family.cells)) {
    for (std::size_t cell = 0; cell < colouring.size(); ++cell) {
      if (cell % *width == 0) witness.rows.emplace_back();
      witness.rows.back().push_back(std::to_string(colouring[cell] + 1));
    }
    return witness;
  }
  witness.layout = Witness::Layout::Table;
  witness.rows.push_back({"colour", "cells"});
  const Value classes = colour_classes(family, colouring);
  for (const Value& cells : classes.items())
    witness.rows.push_back({std::to_string(witness.rows.size()), print(cells, budget)});
  return witness;
}

void show(Puzzle& puzzle, const Call& call, const std::shared_ptr<const Family>& family, const Colouring& colouring) {
  puzzle.offer_witness(call, [&puzzle, family, colouring] { return drawing(*family, colouring, puzzle.budget()); });
}

Value proper_colouring(Puzzle& puzzle, Call& call) {
  const std::shared_ptr<const Family> family = family_asked(call);
  const std::optional<Colouring> colouring = puzzle.facts().proper_colouring(family->problem);
  if (!colouring) return {};
  show(puzzle, call, family, *colouring);
  return colour_classes(*family, *colouring);
}

}  // namespace

void add_colouring_questions(Vocabulary& words, Puzzle& puzzle) {
  words.add("colouring(sets, colours=, balanced=, cells=)",
            [&puzzle](Call& call) { return proper_colouring(puzzle, call); });
  words.add("colourable(sets, colours=, balanced=, cells=)",
            [&puzzle](Call& call) { return Value::boolean(!proper_colouring(puzzle, call).is(Kind::None)); });
  words.add("fewest_monochrome(sets, colours=, balanced=, cells=)", [&puzzle](Call& call) {
    const std::shared_ptr<const Family> family = family_asked(call);
    const Colouring best = puzzle.facts().best_colouring(family->problem);
    show(puzzle, call, family, best);
    return Value::count(monochrome_sets(best, family->problem).size());
  });
}

}  // namespace quod
