#include "grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace quod::cli {
namespace {

/// Null if the rules fail with these settings. Their rows will say why.
std::unique_ptr<Solver> solver_with(Input input, const std::vector<std::string>& settings, const Options& options) try {
  input.settings.insert(input.settings.end(), settings.begin(), settings.end());
  return std::make_unique<Solver>(input, options);
} catch (const InputError&) {
  return nullptr;
}

std::string name_set_by(const std::string& setting) {
  std::string name = setting.substr(0, setting.find('='));
  std::erase(name, ' ');
  return name;
}

}  // namespace

Grid::Grid(Solver& plain, const Input& input, const std::vector<std::string>& sweeps, const Options& options) {
  Options silent = options;
  silent.on_warning = nullptr;
  for (const std::string& sweep : sweeps) {
    add_level(plain, input, sweep, silent);
    const std::string& name = names_.back();
    if (std::ranges::count(names_, name) + std::ranges::count(input.settings, name, name_set_by) > 1)
      throw InputError({.message = fmt::format("`{}` is given twice", name), .fix = "keep one --over or --set for it"});
    if (size() == 0)
      throw InputError(
          {.message = fmt::format("--over gives `{}` no values", name), .fix = "give a range such as 1..10"});
  }
}

void Grid::add_level(Solver& plain, const Input& input, const std::string& sweep, const Options& options) {
  std::vector<Node> level;
  std::string name;
  for (std::size_t parent = 0; parent < (levels_.empty() ? 1 : size()); ++parent) {
    const std::unique_ptr<Solver> solver = levels_.empty() ? nullptr : solver_with(input, settings(parent), options);
    Sweep values = (solver ? *solver : plain).sweep(sweep);
    if (level.size() + values.steps.size() > Sweep::kMaxSteps)
      throw InputError({.message = "this survey has over 10,000,000 rows", .fix = "split it into several"});
    for (Sweep::Step& step : values.steps) level.push_back({.parent = parent, .step = std::move(step)});
    name = values.name;
  }
  names_.push_back(std::move(name));
  levels_.push_back(std::move(level));
}

std::vector<std::string> Grid::path(std::size_t row, std::string Sweep::Step::* part) const {
  std::vector<std::string> parts(levels_.size());
  for (std::size_t level = levels_.size(); level-- > 0; row = levels_[level][row].parent)
    parts[level] = levels_[level][row].step.*part;
  return parts;
}

}  // namespace quod::cli
