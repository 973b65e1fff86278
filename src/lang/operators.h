// Python's operators on values.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/budget.h"
#include "lang/value.h"

namespace quod {

enum class Op : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  FloorDivide,
  Modulo,
  Power,
  BitAnd,
  BitOr,
  ShiftLeft,
  ShiftRight,
  Negate,
  Plus,
  Invert,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  In,
  NotIn,
  Is,
  IsNot,
};

std::string_view spelling(Op op);

Value apply_unary(Op op, const Value& operand, Budget& budget);
Value apply_binary(Op op, const Value& left, const Value& right, Budget& budget);
bool apply_comparison(Op op, const Value& left, const Value& right, Budget& budget);

/// `first..last`.
Value make_range(const Value& first, const Value& last);

}  // namespace quod
