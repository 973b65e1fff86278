#include "solver/sweep.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "lang/printing.h"

namespace quod {
namespace {

/// Its value would lose the spelling, which matters in a code such as 0.070.
bool is_decimal(const Expr& expr) {
  if (expr.form != Form::Constant || !expr.constant.is_number()) return false;
  const std::string text = expr.place.text();
  return text.find('.') != std::string::npos && text.find_first_not_of(".0123456789") == std::string::npos;
}

/// The expression of each value, where the values are written out one by one.
std::span<const Expr> written_items(const Expr& expr) {
  if (expr.form == Form::Constant) return {&expr, 1};
  const bool listed = expr.form == Form::Display && expr.kind != Kind::Set &&
                      std::ranges::count(expr.parts, Form::Star, &Expr::form) == 0;
  return listed ? std::span(expr.parts) : std::span<const Expr>();
}

}  // namespace

Sweep sweep_of(Puzzle& puzzle, const std::string& setting) {
  const auto& [replaced, formula] = puzzle.add_sweep(setting);
  const bool holds_text = replaced.body.expr.constant.is(Kind::String);
  const std::span<const Expr> written = written_items(formula.expr);
  Evaluator& evaluator = puzzle.evaluator();
  Budget& budget = puzzle.budget();
  Value values = evaluator.value_of(formula);
  if (!values.has_items() && !values.is(Kind::Range)) values = Value::list({values});

  Sweep sweep{.name = replaced.signature.name};
  absl::flat_hash_set<std::string> seen;
  evaluator.blame(formula.expr);
  evaluator.locating_errors([&] {
    if (size_of(values, budget) > Sweep::kMaxSteps)
      refuse("this gives over 10,000,000 values", "survey fewer at a time");
    Walk walk(values, budget);
    Value value;
    for (std::size_t i = 0; walk.next(value); ++i) {
      const bool decimal = i < written.size() && is_decimal(written[i]);
      if (decimal && holds_text) value = Value::string(written[i].place.text());
      std::string printed = decimal && !holds_text ? written[i].place.text() : print(value, budget);
      if (seen.insert(printed).second)
        sweep.steps.push_back({.printed = std::move(printed), .setting = sweep.name + "=" + source_of(value, budget)});
    }
  });
  return sweep;
}

}  // namespace quod
