#include "lang/resolver.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "lang/printing.h"

namespace quod {
namespace {

/// Names that people bring from Python and elsewhere.
constexpr auto kHabits = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"range", "write a..b, which includes both ends"},
    {"true", "write True"},
    {"false", "write False"},
    {"null", "write None"},
    {"sqrt", "there is no floating point: use isqrt(n)"},
    {"float", "there is no floating point: 3/4 and 0.75 are exact"},
    {"floor", "write a // b"},
    {"ceil", "write -(-a // b)"},
    {"round", "there is no floating point: the nearest whole number to x is (x + 1/2) // 1"},
    {"combinations", "write subsets(xs, k)"},
    {"comb", "write binomial(n, k)"},
    {"is_prime", "write prime(n)"},
    {"isprime", "write prime(n)"},
    {"map", "write [f(x) for x in xs]"},
    {"filter", "write [x for x in xs if f(x)]"},
    {"next", "write first(xs)"},
    {"print", "`ask` prints its value: leave `print` out"},
});

void check_call(const Expr& call) {
  const Expr& function = call.parts[0];
  if (function.form != Form::Function) return;
  Values positional;
  Keywords keywords;
  for (const Expr& argument : std::span(call.parts).subspan(1)) {
    if (argument.form == Form::Star) return;
    if (argument.form == Form::Keyword) keywords.emplace_back(argument.name, Value());
    if (argument.form != Form::Keyword) positional.emplace_back();
  }
  const Callee& callee = function.callee;
  try {
    bind_arguments(callee.builtin != nullptr ? callee.builtin->signature : callee.definition->signature, positional,
                   keywords);
  } catch (InputError& error) {
    locate(error, call.place);
    throw;
  }
}

/// A count of the days that are "Monday" would be 0, and proved.
void warn_if_never_given(const Expr& call, const Expr& compared, const Budget& budget) {
  const Builtin* const builtin = call.form == Form::Call ? call.parts[0].callee.builtin : nullptr;
  if (builtin == nullptr || builtin->possible_words.empty() || compared.form != Form::Constant) return;
  const std::vector<std::string>& words = builtin->possible_words;
  const Value& value = compared.constant;
  if (value.is(Kind::String) && std::ranges::count(words, to_utf8(value.as_string())) > 0) return;
  budget.warn(diagnose(compared.place, fmt::format("`{}` never gives {}", builtin->signature.name, print(value)),
                       fmt::format("it gives one of \"{}\"", joined(words, "\", \""))));
}

void check_comparison(const Expr& chain, const Budget& budget) {
  for (std::size_t i = 0; i < chain.ops.size(); ++i) {
    const Expr& left = chain.parts[i];
    const Expr& right = chain.parts[i + 1];
    if (chain.ops[i] == Op::Equal || chain.ops[i] == Op::NotEqual) {
      warn_if_never_given(left, right, budget);
      warn_if_never_given(right, left, budget);
    } else if ((chain.ops[i] == Op::In || chain.ops[i] == Op::NotIn) && right.form == Form::Display) {
      for (const Expr& item : right.parts) warn_if_never_given(left, item, budget);
    }
  }
}

}  // namespace

void Resolver::begin_frame(const std::vector<std::string>& outer) {
  locals_.clear();
  for (const std::string& name : outer) locals_.emplace_back(name, locals_.size());
  frame_size_ = outer.size();
}

void Resolver::resolve(Formula& formula, const std::vector<std::string>& outer) {
  begin_frame(outer);
  visit(formula.expr);
  formula.frame_size = frame_size_;
}

void Resolver::resolve(MoveRule& rule, const std::vector<std::string>& fields) {
  begin_frame(fields);
  visit_clauses(rule.clauses);
  if (rule.pattern) visit(*rule.pattern);
  visit(rule.result);
  if (rule.label) visit(*rule.label);
  if (rule.points) visit(*rule.points);
  rule.frame_size = frame_size_;
}

void Resolver::resolve(Definition& definition) {
  for (Formula& fallback : definition.defaults) resolve(fallback);
  std::vector<std::string> names;
  names.reserve(definition.signature.parameters.size());
  for (const Parameter& parameter : definition.signature.parameters) names.push_back(parameter.name);
  resolve(definition.body, names);
}

void Resolver::visit(Expr& expr) {
  if (expr.form == Form::Name) resolve_name(expr);
  const std::size_t outer = locals_.size();
  visit_clauses(expr.clauses);
  for (Expr& part : expr.parts) visit(part);
  locals_.resize(outer);
  if (expr.form == Form::Call) check_call(expr);
  if (expr.form == Form::Comparison) check_comparison(expr, budget_);
}

void Resolver::visit_clauses(std::vector<Clause>& clauses) {
  for (Clause& clause : clauses) {
    visit(clause.source);
    if (clause.pattern) declare(*clause.pattern);
  }
}

void Resolver::declare(Expr& pattern) {
  for (Expr& part : pattern.parts) declare(part);
  if (pattern.form != Form::Name) return;
  pattern.form = Form::Local;
  pattern.slot = frame_size_++;
  locals_.emplace_back(pattern.name, pattern.slot);
}

void Resolver::resolve_name(Expr& expr) const {
  const auto local =
      std::find_if(locals_.rbegin(), locals_.rend(), [&](const auto& entry) { return entry.first == expr.name; });
  if (local != locals_.rend()) {
    expr.form = Form::Local;
    expr.slot = local->second;
  } else if (const auto global = globals_.find(expr.name); global != globals_.end()) {
    expr.form = global->second->is_function ? Form::Function : Form::Global;
    expr.callee.definition = global->second;
  } else if (const Builtin* builtin = vocabulary_.find(expr.name)) {
    expr.form = Form::Function;
    expr.callee.builtin = builtin;
  } else {
    refuse_at(expr.place, fmt::format("unknown name `{}`", shortened(expr.name, 40)), fix_for_unknown(expr.name));
  }
}

std::string Resolver::fix_for_unknown(const std::string& name) const {
  if (name == "board" && fields_ == std::vector{name})
    return "`board` has a value only in `end` lines: write a move as a pattern, and a question with grid(3, 4)";
  if (std::ranges::count(fields_, name) > 0) {
    return fmt::format("`{}` has a value only in `move` and `end` lines: pass it as an argument, or give a number",
                       name);
  }
  for (const auto& [habit, fix] : kHabits) {
    if (habit == name) return std::string(fix);
  }
  std::vector<std::string> known;
  known.reserve(locals_.size());
  for (const auto& [local, slot] : locals_) known.push_back(local);
  for (const auto& [global, definition] : globals_) known.push_back(global);
  for (std::string& builtin : vocabulary_.names()) known.push_back(std::move(builtin));
  if (const std::optional<std::string> near = closest_word(name, known))
    return fmt::format("did you mean `{}`?", *near);
  return fmt::format("define it with `let {0} = …`, or bind it with `for {0} in …`", shortened(name, 40));
}

}  // namespace quod
