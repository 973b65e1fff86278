#include <filesystem>
#include <fstream>
#include <sstream>

#include "fuzz/readers.h"
#include "support.h"

namespace quod::testing {
namespace {

TEST(Fuzzing, TheInputsKeptAreHandled) {
  int fed = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(QUOD_TESTS_FOLDER "/fuzz/kept")) {
    if (entry.is_directory()) continue;
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    EXPECT_NO_THROW(feed(entry.path().parent_path().filename().string(), bytes.str())) << entry.path();
    ++fed;
  }
  EXPECT_GT(fed, 0);
}

}  // namespace
}  // namespace quod::testing
