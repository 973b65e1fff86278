#include "quantities.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "quod/answer.h"

namespace quod::cli {
namespace {

struct Measure {
  /// 0 unless the text starts with a positive number.
  double amount = 0;
  std::string unit;
};

Measure measure_in(const std::string& text) {
  Measure measure;
  const char* end = text.data() + text.size();
  measure.unit.assign(std::from_chars(text.data(), end, measure.amount).ptr, end);
  if (!std::isfinite(measure.amount) || measure.amount < 0) measure.amount = 0;
  std::ranges::transform(measure.unit, measure.unit.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return measure;
}

[[noreturn]] void refuse_option(std::string_view option, const std::string& text, std::string fix) {
  throw InputError({.message = fmt::format("{} cannot be `{}`", option, text), .fix = std::move(fix)});
}

}  // namespace

unsigned read_thread_count(const std::string& text) {
  const Measure count = measure_in(text);
  if (!count.unit.empty() || count.amount < 1 || count.amount > 4096 || count.amount != std::floor(count.amount)) {
    refuse_option("--threads", text, "give a whole number from 1 to 4096");
  }
  return static_cast<unsigned>(count.amount);
}

double read_seconds(const std::string& text) {
  const Measure time = measure_in(text);
  if (time.amount == 0 || (!time.unit.empty() && time.unit != "s"))
    refuse_option("--time-limit", text, "give a positive number of seconds, such as 30 or 0.5");
  return time.amount;
}

std::size_t read_size(const std::string& text) {
  constexpr double kLeast = 16 << 20;
  const Measure size = measure_in(text);
  double scale = size.unit.empty() || size.unit == "b" ? 1 : 0;
  double power = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    power *= 1024;
    if (size.unit == prefix || size.unit == prefix + "b" || size.unit == prefix + "ib") scale = power;
  }
  if (size.amount * scale < kLeast) refuse_option("--memory", text, "give a size of at least 16M, such as 500M or 4G");
  return static_cast<std::size_t>(std::min(size.amount * scale, 1e18));
}

}  // namespace quod::cli
