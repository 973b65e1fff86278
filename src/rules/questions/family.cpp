#include "rules/questions/family.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "lang/ordering.h"
#include "lang/printing.h"
#include "lang/sequences.h"

namespace quod {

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

namespace {

std::string caption_of(const Family& family, const Colouring& colouring, const ColouringProblem& problem) {
  constexpr std::size_t kMaxNamed = 6;
  const std::vector<std::size_t> spoilt = monochrome_sets(colouring, problem);
  std::string caption =
      fmt::format("A colouring of {} with {}", counted(family.cells.size(), "cell"),
                  spoilt.empty() ? "no one-coloured set" : counted(spoilt.size(), "one-coloured set"));
  if (spoilt.size() > kMaxNamed) return caption + ":";
  for (const std::size_t number : spoilt) {
    Values cells;
    for (const std::uint32_t cell : problem.sets[number]) cells.push_back(family.cells[cell]);
    caption += ", " + print(Value::set(std::move(cells)));
  }
  return caption + ":";
}

/// Nothing unless the cells are those of a grid.
std::optional<Witness> grid_of(const Family& family, const std::vector<std::string>& marks,
                               const std::string& caption) {
  const std::optional<std::size_t> width = grid_width(family.cells);
  if (!width) return std::nullopt;
  Witness witness{.layout = Witness::Layout::Grid, .caption = caption};
  for (std::size_t cell = 0; cell < marks.size(); ++cell) {
    if (cell % *width == 0) witness.rows.emplace_back();
    witness.rows.back().push_back(marks[cell]);
  }
  return witness;
}

/// A picture may be wanted after the question's own budget has run out.
std::string whole_text(const Value& cells) {
  Budget budget;
  return print(cells, budget);
}

}  // namespace

Family::Family(const Value& given_sets, const Value& given_cells, Budget& budget) {
  if (!is_sequence(given_sets))
    refuse("a family is a sequence of sets, not " + describe(given_sets),
           "write it as squares(5, 5) or [{1, 2}, {2, 3}]");
  std::vector<Values> members;
  for (const Value& set : items_of(given_sets, budget)) {
    if (!is_sequence(set)) refuse("a family holds sets of cells, not " + describe(set), "write it as [{1, 2}, {2, 3}]");
    members.push_back(items_of(set, budget));
  }
  if (const Value board = given_cells.is(Kind::None) ? given_sets.board() : given_cells; !board.is(Kind::None)) {
    cells = items_of(board, budget);
  } else {
    for (const Values& set : members) cells.insert(cells.end(), set.begin(), set.end());
  }
  sort_distinct(cells);
  for (Values& set : members) {
    budget.tick(set.size());
    sort_distinct(set);
    CellList& numbers = sets.emplace_back();
    for (const Value& cell : set) {
      const std::optional<std::uint32_t> number = number_of(cell, cells);
      if (!number)
        refuse(fmt::format("a set holds {}, which is not among `cells`", print(cell)),
               "add it to `cells`, or leave out the sets that hold it");
      numbers.push_back(*number);
    }
  }
  std::ranges::sort(sets);
  sets.erase(std::ranges::unique(sets).begin(), sets.end());
}

std::optional<std::uint32_t> number_of(const Value& cell, const Values& cells) {
  const auto found = std::ranges::lower_bound(cells, cell, TotalLess{});
  if (found == cells.end() || !equal(*found, cell)) return std::nullopt;
  return static_cast<std::uint32_t>(found - cells.begin());
}

Value colour_classes(const Family& family, const Colouring& colouring, std::size_t colours) {
  std::vector<Values> classes(colours);
  for (std::size_t cell = 0; cell < colouring.size(); ++cell) classes[colouring[cell]].push_back(family.cells[cell]);
  Values lists;
  for (Values& cells : classes) lists.push_back(Value::list(std::move(cells)));
  return Value::list(std::move(lists));
}

Witness drawing_of_colouring(const Family& family, const Colouring& colouring, const ColouringProblem& problem) {
  const std::string caption = caption_of(family, colouring, problem);
  std::vector<std::string> marks;
  for (const std::uint32_t colour : colouring) marks.push_back(std::to_string(colour + 1));
  if (std::optional<Witness> grid = grid_of(family, marks, caption)) {
    for (const std::size_t set : monochrome_sets(colouring, problem)) grid->marked.push_back(problem.sets[set]);
    return std::move(*grid);
  }
  Witness table{.layout = Witness::Layout::Table, .caption = caption, .rows = {{"colour", "cells"}}};
  const Value classes = colour_classes(family, colouring, problem.colours);
  for (std::size_t colour = 0; colour < problem.colours; ++colour) {
    const Value& cells = classes.items()[colour];
    if (!cells.items().empty()) table.rows.push_back({std::to_string(colour + 1), whole_text(cells)});
  }
  return table;
}

Witness drawing_of_choice(const Family& family, const CellList& chosen) {
  const std::string caption = fmt::format("A choice of {} with no whole set:", counted(chosen.size(), "cell"));
  std::vector<std::string> marks(family.cells.size(), ".");
  Values cells;
  for (const std::uint32_t cell : chosen) {
    marks[cell] = "#";
    cells.push_back(family.cells[cell]);
  }
  if (std::optional<Witness> grid = grid_of(family, marks, caption)) return std::move(*grid);
  return {.layout = Witness::Layout::Table,
          .caption = caption,
          .rows = {{"cells"}, {whole_text(Value::list(std::move(cells)))}}};
}

}  // namespace quod
