// Each reader that quod has, as a function of any bytes. It may refuse them, or reach a limit; anything else that
// goes wrong throws std::logic_error, or is for the sanitizers to see.
#pragma once

#include <string_view>

namespace quod::testing {

/// `reader` is puzzles, values, proofs or checkpoints. For the last two, the bytes are a puzzle, a zero byte, and then
/// either a whole file or the records that its zstd frame would hold.
void feed(std::string_view reader, std::string_view bytes);

}  // namespace quod::testing
