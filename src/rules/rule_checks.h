#pragma once

#include <set>
#include <span>

#include "base/budget.h"
#include "base/function_ref.h"
#include "lang/syntax.h"

namespace quod {

/// Visits every expression in the rules, and in the `let`s that they use.
void for_each_expr_of_rules(const Statements& rules, const PositionLine& line, FunctionRef<void(const Expr&)> visit);

inline constexpr const char* kNoMovesWarning = "this game has no moves";

/// Refuses rules that do not fit together, and warns of those that were probably misread.
void check_rules(const Statements& rules, const PositionLine& line, Budget& budget);

/// Watches moves as they are made, and warns once for each rule that looks misread.
class MoveWarnings {
 public:
  MoveWarnings(const PositionLine& line, Budget& budget) : line_(line), budget_(budget) {}

  /// `before` is the fields, or the one heap that is replaced.
  void inspect(const MoveRule& rule, std::span<const Value> before, const Values& after);

 private:
  const PositionLine& line_;
  Budget& budget_;
  std::set<const MoveRule*> warned_;
};

}  // namespace quod
