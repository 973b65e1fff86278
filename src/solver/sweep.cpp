#include "solver/sweep.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>

#include <algorithm>

#include "lang/printing.h"

namespace quod {
namespace {

/// The decimals that are written as items, by their printed values. These would lose the spelling of a code, 0.070.
using Spellings = absl::flat_hash_map<std::string, std::vector<std::string>>;

void gather_decimals(const Expr& expr, Spellings& spellings, Budget& budget) {
  if (expr.form == Form::Display || expr.form == Form::Star) {
    for (const Expr& part : expr.parts) gather_decimals(part, spellings, budget);
  }
  if (expr.form != Form::Constant || !expr.constant.is_number()) return;
  std::string text = expr.place.text();
  if (text.find('.') != std::string::npos && text.find_first_not_of(".0123456789") == std::string::npos)
    spellings[print(expr.constant, budget)].push_back(std::move(text));
}

/// A question about the game may depend on any of them.
std::vector<std::string> lets_behind(const Expr& expr, const std::vector<Definition>& all) {
  std::vector<bool> used(all.size());
  bool asks_about_game = false;
  for_each_expr_reached({&expr}, [&](const Expr& part) {
    if (part.callee.builtin != nullptr && part.callee.builtin->asks_about_game) asks_about_game = true;
    if (part.callee.definition != nullptr) used[part.callee.definition->index] = true;
  });
  std::vector<std::string> names;
  for (const Definition& definition : all) {
    if (asks_about_game || used[definition.index]) names.push_back(definition.signature.name);
  }
  return names;
}

/// None if it has no value.
Value own_value(Evaluator& evaluator, const Definition& constant) try {
  return evaluator.value_of(constant.body);
} catch (const InputError&) {
  return {};
}

/// The list or range to walk through.
Value values_in(const Value& given, const Value& own, const std::string& name, Budget& budget) {
  if (!given.has_items() && !given.is(Kind::Range)) return Value::list({given});
  if (size_of(given, budget) > Sweep::kMaxSteps) refuse("this gives over 10,000,000 values", "survey fewer at a time");
  const bool flat = given.is(Kind::Range) || std::ranges::none_of(given.items(), is_sequence);
  if (flat && truth(given) && (own.has_items() || own.is(Kind::Range))) {
    refuse(fmt::format("`{}` holds {} in the file, so this could be one value or several", name, describe(own)),
           "for one value, put it in a list, as in [(3, 4)]; for several, give the `let` one of them");
  }
  return given;
}

}  // namespace

Sweep sweep_of(Puzzle& puzzle, const std::string& setting) {
  const auto& [replaced, formula] = puzzle.add_sweep(setting);
  Evaluator& evaluator = puzzle.evaluator();
  Budget& budget = puzzle.budget();
  const Value own = own_value(evaluator, replaced);
  const Value given = evaluator.value_of(formula);
  Spellings spellings;
  gather_decimals(formula.expr, spellings, budget);

  Sweep sweep{.name = replaced.signature.name, .depends_on = lets_behind(formula.expr, puzzle.definitions())};
  absl::flat_hash_set<std::string> seen;
  const auto add = [&](const Value& value, std::string printed) {
    std::string source = source_of(value, budget);
    if (seen.insert(source).second)
      sweep.steps.push_back({.printed = std::move(printed), .setting = sweep.name + "=" + source});
  };
  evaluator.blame(formula.expr);
  evaluator.locating_errors([&] {
    Value value;
    for (Walk walk(values_in(given, own, sweep.name, budget), budget); walk.next(value);) {
      const std::string printed = print(value, budget);
      const auto written = spellings.find(printed);
      if (written == spellings.end() || !own.is(Kind::String)) {
        add(value, written == spellings.end() ? printed : written->second.front());
        continue;
      }
      for (const std::string& text : written->second) add(Value::string(text), '"' + text + '"');
    }
  });
  return sweep;
}

}  // namespace quod
