#include "row_protocol.h"

#include <fmt/core.h>

namespace quod::cli {

std::string pack(const Json& json) {
  std::string bytes;
  Json::to_msgpack(json, bytes);
  return bytes;
}

std::string framed(const std::string& bytes) { return fmt::format("{}\n{}", bytes.size(), bytes); }

std::optional<std::string> read_frame(std::istream& stream) {
  std::size_t size = 0;
  if (!(stream >> size).ignore()) return std::nullopt;
  std::string bytes(size, 0);
  if (!stream.read(bytes.data(), std::ssize(bytes))) return std::nullopt;
  return bytes;
}

std::string Brief::packed() const {
  return pack({input.name, input.text, input.settings, questions, seconds.value_or(0), memory_bytes});
}

Brief Brief::unpack(const std::string& bytes) {
  const Json parts = Json::from_msgpack(bytes);
  const double seconds = parts[4];
  return {.input = {.name = parts[0], .text = parts[1], .settings = parts[2]},
          .questions = parts[3],
          .seconds = seconds > 0 ? std::optional(seconds) : std::nullopt,
          .memory_bytes = parts[5]};
}

Json json_of_warning(const Diagnostic& warning) {
  return Json::array(
      {warning.file, warning.line, warning.column, warning.length, warning.source_line, warning.message, warning.fix});
}

Diagnostic warning_in(const Json& json) {
  return {.file = json[0],
          .line = json[1],
          .column = json[2],
          .length = json[3],
          .source_line = json[4],
          .message = json[5],
          .fix = json[6]};
}

}  // namespace quod::cli
