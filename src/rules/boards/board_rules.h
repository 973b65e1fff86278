// The rewrites of a board game, and its `forbid` and `making` patterns. None depends on the position, so they are
// worked out once.
#pragma once

#include <set>

#include "base/function_ref.h"
#include "lang/evaluator.h"
#include "rules/boards/board.h"

namespace quod {

class BoardRules {
 public:
  struct Rewrite {
    Stencil stencil;
    const MoveRule* rule;
    /// The loop values that gave it.
    Frame frame;
  };

  BoardRules(const Statements& rules, Evaluator& evaluator);

  [[nodiscard]] const std::vector<Rewrite>& rewrites() const { return rewrites_; }
  [[nodiscard]] std::vector<Stencil> forbidden() const;

  /// Refuses a board that play cannot start from.
  void require_start(const Value& text) const;
  /// Warns, once, of a letter, space or sign beyond ASCII that no pattern names: more often a slip than a wall.
  void warn_of_strangers(const Value& board) const;
  /// The fate of the player to move, if the board holds a `making` pattern.
  [[nodiscard]] std::optional<Fate> made(const Values& boards) const;
  /// Calls `visit` with each board that the player can make, until it returns false, and says whether it never did.
  bool for_each_move(const Value& text, Player mover, FunctionRef<bool(Rewrite&, Value)> visit);

 private:
  struct Watched {
    Value text;
    std::vector<Stencil> stencils;
    const PatternRule* rule;

    [[nodiscard]] bool occurs_in(const Board& board) const {
      return std::ranges::any_of(stencils, [&](const Stencil& stencil) { return stencil.occurs_in(board); });
    }
  };

  void add_rewrites(const MoveRule& rule, Evaluator& evaluator);
  static std::vector<Watched> watched_by(const std::vector<PatternRule>& rules, Evaluator& evaluator);

  Budget& budget_;
  std::vector<Rewrite> rewrites_;
  std::vector<Watched> forbids_;
  std::vector<Watched> makings_;
  /// The characters that patterns name or that have been warned of.
  mutable std::set<char32_t> familiar_;
};

}  // namespace quod
