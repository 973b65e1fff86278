#include "inputs.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "quod/library.h"

namespace quod::cli {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

[[noreturn]] void refuse_file(const std::string& path, const std::string& reason, std::string fix) {
  throw InputError({.message = fmt::format("cannot read {}: {}", path, reason), .fix = std::move(fix)});
}

std::string read_all(std::FILE* file, const std::string& path) {
  std::string text;
  std::array<char, 1 << 16> buffer{};
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
    if (text.size() > kMaxFileBytes)
      refuse_file(path, "it is larger than 64 MiB", "give a .quod file of rules and questions");
  }
  if (file == nullptr || std::ferror(file) != 0)
    refuse_file(path, std::generic_category().message(errno), "give the path of a .quod file");
  return text;
}

}  // namespace

Input read_puzzle(const std::string& path) {
  if (path == "-") return {.name = "<stdin>", .text = read_all(stdin, "standard input")};
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  return {.name = path, .text = read_all(file.get(), path)};
}

Input read_game(const std::string& name) {
  std::error_code ignored;
  const bool is_file = std::filesystem::exists(name, ignored) && !std::filesystem::is_directory(name, ignored);
  return is_file || name == "-" || name.ends_with(".quod") ? read_puzzle(name) : game_named(name);
}

void make_folder(const std::string& path) {
  std::error_code failure;
  std::filesystem::create_directories(path, failure);
  if (failure)
    throw InputError(
        {.message = fmt::format("cannot make the folder `{}`: {}", path, failure.message()), .fix = "choose another"});
}

}  // namespace quod::cli
