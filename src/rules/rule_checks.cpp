#include "rules/rule_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "lang/ordering.h"
#include "lang/printing.h"
#include "lang/vocabulary.h"

namespace quod {
namespace {

constexpr const char* kChoices =
    "for a choice of moves, write `move n-k for k in 1..3` without brackets, or several `move` lines";

/// Whether a move on a heap is like `move n-1, n-2`. Small heaps would not show that it leaves more than it had.
bool lists_subtractions(const MoveRule& rule) {
  const auto takes_constant = [](const Expr& e) {
    return e.form == Form::Binary && e.ops[0] == Op::Subtract && e.parts[0].form == Form::Local &&
           (e.parts[1].form == Form::Constant || e.parts[1].form == Form::Global);
  };
  return rule.clauses.empty() && rule.result.form == Form::Display &&
         std::ranges::count_if(rule.result.parts, takes_constant) > 1;
}

std::vector<const Expr*> expressions_of_rules(const Statements& rules, const PositionLine& line) {
  std::vector<const Expr*> all;
  if (line.code) all.push_back(&line.code->expr);
  for (const EndRule& rule : rules.ends) all.push_back(&rule.condition.expr);
  for (const PatternRule& rule : rules.forbids) all.push_back(&rule.patterns.expr);
  for (const PatternRule& rule : rules.makings) all.push_back(&rule.patterns.expr);
  for (const MoveRule& rule : rules.moves) {
    if (rule.pattern) all.push_back(&*rule.pattern);
    all.push_back(&rule.result);
    if (rule.label) all.push_back(&*rule.label);
    if (rule.points) all.push_back(&*rule.points);
    for (const Clause& clause : rule.clauses) all.push_back(&clause.source);
  }
  return all;
}

void refuse_game_question(const Expr& expr) {
  if (expr.callee.builtin == nullptr || !expr.callee.builtin->asks_about_game) return;
  refuse_at(expr.place, fmt::format("the rules use `{}`, but rules may not ask game questions", expr.name),
            "say only which moves are legal; quod finds the good ones");
}

void refuse_two_kinds_of_victory(const Statements& rules) {
  if (std::ranges::none_of(rules.moves, [](const MoveRule& rule) { return rule.points.has_value(); })) return;
  constexpr const char* kMessage = "in a game with `scoring`, the points alone decide who wins";
  if (rules.stuck && rules.stuck->fate == Fate::Wins) refuse_at(rules.stuck->place, kMessage, "remove this line");
  for (const PatternRule& rule : rules.makings) {
    if (rule.fate != Fate::Draws)
      refuse_at(rule.patterns.expr.place, kMessage, "write `making … draws` to stop play and count the points");
  }
  for (const EndRule& rule : rules.ends) {
    if (rule.fate != Fate::Draws)
      refuse_at(rule.place, kMessage, "write `end draws if …` to stop play and count the points");
  }
}

/// Whether the expression is a field with its sign changed: -x, -x + 1 or -1 * x.
bool negates_field(const Expr& expr, std::size_t fields) {
  const auto is_field = [&](const Expr& e) { return e.form == Form::Local && e.slot < fields; };
  const auto is_negation = [](const Expr& e) { return e.form == Form::Unary && e.ops[0] == Op::Negate; };
  if (is_negation(expr)) {
    bool found = false;
    for_each_expr(expr, [&](const Expr& part) { found = found || is_field(part); });
    return found;
  }
  if (expr.form != Form::Binary) return false;
  if (expr.ops[0] == Op::Multiply) {
    return (is_negation(expr.parts[0]) && is_field(expr.parts[1])) ||
           (is_field(expr.parts[0]) && is_negation(expr.parts[1]));
  }
  return (expr.ops[0] == Op::Add || expr.ops[0] == Op::Subtract) && negates_field(expr.parts[0], fields);
}

void warn_of_negated_fields(const MoveRule& rule, const PositionLine& line, Budget& budget) {
  const bool listed = rule.result.form == Form::Display;
  const std::span<const Expr> results = listed ? std::span(rule.result.parts) : std::span(&rule.result, 1);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Field& field = line.field_at(i);
    if (field.is_signed || !negates_field(results[i], line.fields.size())) continue;
    budget.warn(diagnose(results[i].place,
                         fmt::format("`{}` is never negative, so a negative result here is no move", field.name),
                         fmt::format("if it may be negative, declare it as `signed {}`", field.name)));
  }
}

}  // namespace

void for_each_expr_of_rules(const Statements& rules, const PositionLine& line, FunctionRef<void(const Expr&)> visit) {
  for_each_expr_reached(expressions_of_rules(rules, line), visit);
}

void MoveWarnings::inspect(const MoveRule& rule, std::span<const Value> before, const Values& after) {
  const auto warn = [&](const char* remark, const char* fix) {
    if (!warned_.insert(&rule).second) return;
    const auto text = [](const Values& items) { return print(items.size() == 1 ? items[0] : Value::tuple(items)); };
    const std::string from = text(Values(before.begin(), before.end()));
    const std::string to = *remark == 0 ? "itself" : text(after);
    budget_.warn(diagnose(rule.result.place, fmt::format("this move leads from {} to {}{}", from, to, remark), fix));
  };
  if (std::ranges::equal(before, after, identical)) {
    warn("", "unless passing is meant, start the loop from 1 or add an `if`");
  } else if (line_.heaps && after.size() > 1) {
    Value total = Value::small(0);
    for (const Value& heap : after) total = apply_binary(Op::Add, total, heap, budget_);
    if (total_order(total, before[0]) > 0 && !lists_subtractions(rule)) warn(", which is more in all", kChoices);
  } else if (!line_.heaps && !line_.variadic && before.size() == 1 && before[0].is_number() &&
             after[0].is_tuple_or_list()) {
    warn(", which is not a number", kChoices);
  }
}

void check_rules(const Statements& rules, const PositionLine& line, Budget& budget) {
  if (line.heaps && !rules.ends.empty()) {
    refuse_at(rules.ends[0].place, "`end` does not apply to heaps", "use `state`; for misère play, write `stuck wins`");
  }
  for_each_expr_of_rules(rules, line, refuse_game_question);
  refuse_two_kinds_of_victory(rules);
  if (rules.moves.empty() && !line.code) {
    budget.warn(diagnose(line.place, kNoMovesWarning, "add a `move` line"));
  }
  for (const MoveRule& rule : rules.moves) {
    if (rule.result.form == Form::Or)
      budget.warn(diagnose(rule.result.place, "this is one move: `a or b` is a, unless that is 0 or empty",
                           "for a choice of moves, write two `move` lines"));
    if (line.heaps && lists_subtractions(rule))
      budget.warn(diagnose(rule.result.place, "this is one move, which leaves several heaps", kChoices));
  }
  if (line.heaps || line.boards) return;
  for (const MoveRule& rule : rules.moves) warn_of_negated_fields(rule, line, budget);
}

}  // namespace quod
