#include "rules/boards/board_rules.h"

#include <fmt/core.h>

#include "base/errors.h"
#include "lang/printing.h"

namespace quod {

BoardRules::BoardRules(const Statements& rules, Evaluator& evaluator) : budget_(evaluator.budget()) {
  evaluator.locating_errors([&] {
    for (const MoveRule& rule : rules.moves) add_rewrites(rule, evaluator);
    forbids_ = watched_by(rules.forbids, evaluator);
    makings_ = watched_by(rules.makings, evaluator);
  });
  for (const Rewrite& rewrite : rewrites_) {
    for (const Stencil::Cell& cell : rewrite.stencil.cells) familiar_.insert({cell.before, cell.after});
  }
  for (const std::vector<Watched>* patterns : {&forbids_, &makings_}) {
    for (const Watched& pattern : *patterns)
      familiar_.insert(pattern.text.as_string().begin(), pattern.text.as_string().end());
  }
}

void BoardRules::add_rewrites(const MoveRule& rule, Evaluator& evaluator) {
  Frame frame(rule.frame_size);
  bool warned = false;
  for (Assignments assignments(rule.clauses, frame, evaluator); assignments.next();) {
    const Value before = evaluator.evaluate(*rule.pattern, frame);
    const Value after = evaluator.evaluate(rule.result, frame);
    evaluator.blame(*rule.pattern);
    for (Stencil& stencil : orientations(before, after, rule.directions)) {
      budget_.tick(8 * stencil.cells.size());
      const bool passes =
          std::ranges::all_of(stencil.cells, [](const Stencil::Cell& c) { return c.after == kWildcard; });
      if (passes && !std::exchange(warned, true)) {
        budget_.warn(diagnose(rule.pattern->place, fmt::format("this move leaves {} as it is", print(before)),
                              "unless passing is meant, change a cell or add an `if`"));
      }
      budget_.push(rewrites_, Rewrite{.stencil = std::move(stencil), .rule = &rule, .frame = frame});
    }
  }
}

std::vector<BoardRules::Watched> BoardRules::watched_by(const std::vector<PatternRule>& rules, Evaluator& evaluator) {
  std::vector<Watched> all;
  for (const PatternRule& rule : rules) {
    const Value listed = evaluator.value_of(rule.patterns);
    evaluator.blame(rule.patterns.expr);
    for (const Value& text : listed.has_items() ? listed.items() : Values{listed}) {
      all.push_back({.text = text, .stencils = orientations(text, text, rule.directions), .rule = &rule});
      evaluator.budget().tick(8 * text.as_string().size());
    }
  }
  return all;
}

std::vector<Stencil> BoardRules::forbidden() const {
  std::vector<Stencil> all;
  for (const Watched& forbid : forbids_) all.insert(all.end(), forbid.stencils.begin(), forbid.stencils.end());
  return all;
}

void BoardRules::require_start(const Value& text) const {
  const Board board(text.as_string());
  for (const Watched& making : makings_) {
    const Directions& directions = making.rule->directions;
    const Stencil& written = making.stencils[0];
    if (board.rows() == 1 || directions.fixed || directions.names_lines() || written.rows > 1 || written.cols == 1)
      continue;
    refuse_at(making.rule->patterns.expr.place,
              fmt::format("on a board of several rows, it is unclear along which lines {} counts", print(making.text)),
              "after the pattern, name them: `across down diagonal`, or `across down`");
  }
  for (const auto& [word, patterns] : {std::pair("forbid", &forbids_), std::pair("making", &makings_)}) {
    for (const Watched& pattern : *patterns) {
      if (!pattern.occurs_in(board)) continue;
      refuse(fmt::format("the board {} already holds {}, which is the `{}` pattern of line {}", print(text),
                         print(pattern.text), word, pattern.rule->patterns.expr.place.line()),
             "start from a board without it");
    }
  }
}

void BoardRules::warn_of_strangers(const Value& board) const {
  for (const char32_t c : board.as_string()) {
    const bool suspect = c == U' ' || c >= 128 || std::isalpha(static_cast<int>(c)) != 0;
    if (!suspect || !familiar_.insert(c).second) continue;
    const std::string stranger = print(Value::string(std::u32string(1, c)));
    budget_.warn({.message = fmt::format("no pattern names {}, so in {} it is a wall", stranger, print(board)),
                  .fix = fmt::format("for {}, write what the rules use, or # for a wall", stranger)});
  }
}

std::optional<Fate> BoardRules::made(const Values& boards) const {
  for (const Watched& making : makings_) {
    if (std::ranges::none_of(boards, [&](const Value& board) { return making.occurs_in(Board(board.as_string())); }))
      continue;
    if (making.rule->fate == Fate::Draws) return Fate::Draws;
    return making.rule->fate == Fate::Wins ? Fate::Loses : Fate::Wins;
  }
  return std::nullopt;
}

bool BoardRules::for_each_move(const Value& text, Player mover, FunctionRef<bool(Rewrite&, Value)> visit) {
  const Board board(text.as_string());
  return std::ranges::all_of(rewrites_, [&](Rewrite& rewrite) {
    if (rewrite.rule->only_for.value_or(mover) != mover) return true;
    budget_.tick(1 + (board.text().size() / 16));
    return rewrite.stencil.for_each_match(board, [&](int row, int col) {
      budget_.tick(1 + (board.text().size() * (1 + forbids_.size()) / 16));
      std::u32string after = board.text();
      for (const Stencil::Cell& cell : rewrite.stencil.cells) {
        if (cell.after != kWildcard) after[board.place(row + cell.row, col + cell.col)] = cell.after;
      }
      return std::ranges::any_of(forbids_, [&](const Watched& forbid) { return forbid.occurs_in(Board(after)); }) ||
             visit(rewrite, Value::string(std::move(after)));
    });
  });
}

}  // namespace quod
