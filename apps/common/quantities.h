// The numbers that options take. Each reader throws InputError.
#pragma once

#include <cstddef>
#include <string>

namespace quod::cli {

unsigned read_thread_count(const std::string& text);
double read_seconds(const std::string& text);
/// A number of bytes, or of K, M, G or T, which are powers of 1024.
std::size_t read_size(const std::string& text);

}  // namespace quod::cli
