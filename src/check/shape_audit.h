#pragma once

#include "rules/game.h"

namespace quod {

/// A second opinion on the symbolic reading of the rules. Rejects if the shape and the plain moves differ on a small
/// heap, or on one near a constant of the rules.
void audit_shape(Game& game, const HeapShape& shape);

}  // namespace quod
