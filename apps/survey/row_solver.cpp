// The child reads frames, each a length on a line and then that many bytes: the brief, and the settings of each row.
// It writes a line of JSON for each answer or error, and an empty line at the end of a row.
#include "row_solver.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/prctl.h>

#include <csignal>
#include <iostream>

#include "quod/quod.h"
#include "survey.h"

namespace quod::cli {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds kGlance(50);
constexpr double kGraceSeconds = 1;

/// MessagePack takes any bytes as a string, as JSON does not.
std::string pack(const Json& json) {
  std::string bytes;
  Json::to_msgpack(json, bytes);
  return bytes;
}

std::string framed(const std::string& bytes) { return fmt::format("{}\n{}", bytes.size(), bytes); }

std::optional<std::string> read_frame() {
  std::size_t size = 0;
  if (!(std::cin >> size).ignore()) return std::nullopt;
  std::string bytes(size, 0);
  if (!std::cin.read(bytes.data(), std::ssize(bytes))) return std::nullopt;
  return bytes;
}

void solve_row(const Input& input, const Json& questions, const Options& options) try {
  Solver solver(input, options);
  for (std::size_t i = 0; i < questions.size(); ++i)
    std::cout << render_json(Report{.answers = {solver.answer(i)}}) << std::flush;
} catch (const InputError& error) {
  std::cout << render_json(Report{.error = error.diagnostic()});
} catch (const Unfinished& limit) {
  for (Json question : questions) {
    question["detail"] = limit.what();
    std::cout << Json{{"answers", Json::array({question})}} << '\n';
  }
}

}  // namespace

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

Exit run_rows() {
  // It is for the parent to end this process, so that an interrupted row is never taken for a failed one.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
  const std::optional<std::string> opening = read_frame();
  if (!opening) return Exit::BadInput;
  const Brief brief = Brief::unpack(*opening);
  while (const std::optional<std::string> settings = read_frame()) {
    Input input = brief.input;
    input.ignore_expectations = true;
    for (const Json& setting : Json::from_msgpack(*settings)) input.settings.push_back(setting);
    solve_row(input, brief.questions,
              {.time_limit_seconds = brief.seconds, .memory_bytes = brief.memory_bytes, .threads = 1});
    std::cout << '\n' << std::flush;
    malloc_trim(0);
  }
  return Exit::Answered;
}

RowSolver::End RowSolver::attempt(const std::vector<std::string>& settings, Json& report) {
  report = {{"answers", Json::array()}};
  if (!child_) child_.emplace(std::vector<std::string>{"quod", "rows"}).write(framed(brief_.packed()));
  child_->write(framed(pack(settings)));
  const auto started = steady_clock::now();
  std::string unread;
  while (!stop_) {
    const std::optional<std::string> bytes = child_->read(kGlance);
    if (!bytes) return End::Died;
    unread += *bytes;
    for (std::size_t end = unread.find('\n', unread.size() - bytes->size()); end != std::string::npos;
         end = unread.find('\n')) {
      if (end == 0) return End::Finished;
      Json line = Json::parse(unread.substr(0, end));
      unread.erase(0, end + 1);
      if (line.contains("error")) report["error"] = std::move(line["error"]);
      for (Json& answer : line["answers"]) report["answers"].push_back(std::move(answer));
    }
    if (brief_.seconds &&
        steady_clock::now() - started > std::chrono::duration<double>(*brief_.seconds + kGraceSeconds))
      return End::Late;
  }
  return End::Stopped;
}

std::optional<Json> RowSolver::solve(const std::vector<std::string>& settings) {
  Json report;
  End end = End::Died;
  // One death may be no fault of the row, as when the whole job is being killed.
  for (int tries = 0; end == End::Died && tries < 2; ++tries) {
    end = attempt(settings, report);
    if (end != End::Finished) child_.reset();
  }
  if (end == End::Stopped) return std::nullopt;
  for (Json& answers = report["answers"]; end != End::Finished && answers.size() < brief_.questions.size();) {
    answers.push_back(brief_.questions[answers.size()]);
    answers.back()["detail"] = end == End::Late
                                   ? fmt::format("the time limit of {:g} s was reached", brief_.seconds.value_or(0))
                                   : "the process for this row died; `quod solve --set` may show why";
  }
  return report;
}

}  // namespace quod::cli
