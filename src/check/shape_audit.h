#pragma once

#include "rules/game.h"

namespace quod {

/// A second opinion on the symbolic reading of the rules. Rejects if the shape and the plain moves differ on a small
/// heap, or on one near a constant of the rules.
void audit_shape(Game& game, const HeapShape& shape);

/// Rejects if the fates that the shortcut gives to small positions do not follow from the plain moves.
void audit_shortcut(Game& game, Shortcut& shortcut);

}  // namespace quod
