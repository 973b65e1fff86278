#pragma once

#include <absl/functional/function_ref.h>

namespace quod {

/// A borrowed callable: two words, and no allocation.
template <class Signature>
using FunctionRef = absl::FunctionRef<Signature>;

}  // namespace quod
