#include "grid.h"

#include <fmt/core.h>

#include <algorithm>

namespace quod::cli {
namespace {

std::string name_set_by(const std::string& setting) {
  std::string name = setting.substr(0, setting.find('='));
  std::erase(name, ' ');
  return name;
}

/// A row knows only its own setting, so it could not pass the doubt on to its status.
std::vector<Sweep::Step> proved_steps(Sweep sweep) {
  if (!sweep.doubts.empty())
    throw InputError({.message = fmt::format("the values for `{}` are only conjectured: {}", sweep.name, sweep.doubts),
                      .fix = "to survey them all the same, get them with `quod ask` and write them out"});
  return std::move(sweep.steps);
}

}  // namespace

Grid::Grid(Solver& plain, const Input& input, const std::vector<std::string>& sweeps, const Options& options) {
  Options silent = options;
  silent.on_warning = nullptr;
  std::vector<std::string> used_so_far;
  for (const std::string& text : sweeps) {
    const Sweep sweep = plain.sweep(text);
    const std::string& name = sweep.name;
    if (std::ranges::count(names_, name) + std::ranges::count(input.settings, name, name_set_by) > 0)
      throw InputError({.message = fmt::format("`{}` is given twice", name), .fix = "keep one --over or --set for it"});
    if (std::ranges::count(used_so_far, name) > 0)
      throw InputError({.message = fmt::format("an earlier --over depends on `{}`", name),
                        .fix = fmt::format("put the --over for `{}` first", name)});
    used_so_far.insert(used_so_far.end(), sweep.depends_on.begin(), sweep.depends_on.end());
    const bool dependent = std::ranges::find_first_of(names_, sweep.depends_on) != names_.end();
    add_level([&](std::size_t parent) {
      if (!dependent) return proved_steps(sweep);
      Input narrowed = input;
      for (std::string& setting : settings(parent)) narrowed.settings.push_back(std::move(setting));
      return proved_steps(Solver(narrowed, silent).sweep(text));
    });
    names_.push_back(name);
    if (size() == 0)
      throw InputError(
          {.message = fmt::format("--over gives `{}` no values", name), .fix = "give a range such as 1..10"});
  }
}

void Grid::add_level(const std::function<std::vector<Sweep::Step>(std::size_t parent)>& steps_under) {
  std::vector<Node> level;
  for (std::size_t parent = 0; parent < (levels_.empty() ? 1 : size()); ++parent) {
    for (Sweep::Step& step : steps_under(parent)) level.push_back({.parent = parent, .step = std::move(step)});
    if (level.size() > Sweep::kMaxSteps)
      throw InputError({.message = "this survey has over 10,000,000 rows", .fix = "split it into several"});
  }
  levels_.push_back(std::move(level));
}

std::vector<std::string> Grid::path(std::size_t row, std::string Sweep::Step::* part) const {
  std::vector<std::string> parts(levels_.size());
  for (std::size_t level = levels_.size(); level-- > 0; row = levels_[level][row].parent)
    parts[level] = levels_[level][row].step.*part;
  return parts;
}

}  // namespace quod::cli
