#pragma once

#include "base/source.h"
#include "lang/syntax.h"

namespace quod {

Statements parse_file(const Source& source);

/// A source that is `NAME=EXPR`.
Definition parse_setting(const Source& source);

/// A source that is one expression.
Question parse_question(const Source& source);

}  // namespace quod
