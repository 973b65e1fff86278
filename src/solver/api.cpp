#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "lang/library.h"
#include "quod/quod.h"
#include "solver/engines.h"
#include "solver/plotting.h"

namespace quod {

Solver::Solver(const Input& input, const Options& options) : engines_(std::make_unique<Engines>(input, options)) {}

Solver::~Solver() = default;

std::vector<Answer> Solver::questions() const { return engines_->puzzle().unanswered(); }

Answer Solver::answer(std::size_t question) { return engines_->answer(question); }

Answer Solver::ask(const std::string& question) {
  engines_->puzzle().budget().restart_clock();
  return engines_->answer(engines_->puzzle().add_question(question));
}

TableFigures Solver::tabulate(std::uint64_t last, const TableSink& sink) { return engines_->tabulate(last, sink); }

Plot Solver::plot(const std::string& name, const PlotRequest& request) try {
  return plot_of(engines_->puzzle(), name, request);
} catch (const LimitReached& limit) {
  throw Unfinished(limit.what());
}

std::vector<std::string> Solver::names() const { return engines_->puzzle().names(); }

void Solver::write_proof(const std::string& path) try {
  engines_->write_proof(path);
} catch (const LimitReached& limit) {
  throw EvidenceUnfinished(limit.what());
}

std::size_t Solver::export_cnf(const std::string& folder) try {
  return engines_->export_cnf(folder);
} catch (const LimitReached& limit) {
  throw EvidenceUnfinished(limit.what());
}

void require_room_for_proof(const std::string& path) { const ProofWriter trial(path); }

std::vector<Answer> solve(const Input& input, const Options& options) {
  Solver solver(input, options);
  std::vector<Answer> answers = solver.questions();
  for (std::size_t i = 0; i < answers.size(); ++i) answers[i] = solver.answer(i);
  return answers;
}

std::vector<LibraryGame> library() {
  std::vector<LibraryGame> games;
  for (const LibraryEntry& entry : library_entries()) {
    const std::string_view opening_comment = entry.text.substr(0, entry.text.find('\n')).substr(2);
    games.push_back(
        {.name = std::string(entry.name), .summary = std::string(opening_comment), .text = std::string(entry.text)});
  }
  return games;
}

Input game_named(std::string_view name) {
  if (const LibraryEntry* entry = find_in_library(name))
    return {.name = std::string(entry->name), .text = fmt::format("use {}", entry->name)};
  const auto in_code = [](unsigned char c) { return c == '.' || std::isxdigit(c) != 0; };
  if (name.find('.') <= 1 && std::ranges::all_of(name, in_code))
    return {.name = std::string(name), .text = fmt::format("octal \"{}\"", name)};
  refuse(fmt::format("`{}` is not a file, a library game or an octal code", name), library_suggestion(name));
}

std::string_view version() { return QUOD_VERSION; }

}  // namespace quod
