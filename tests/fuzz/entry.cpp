// What libFuzzer calls. scripts/fuzz names the reader.
#include <cstdint>
#include <cstdlib>

#include "fuzz/readers.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const reader = std::getenv("QUOD_READER");
  quod::testing::feed(reader != nullptr ? reader : "puzzles", {reinterpret_cast<const char*>(data), size});
  return 0;
}
