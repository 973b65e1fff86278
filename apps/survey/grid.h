#pragma once

#include <string>
#include <vector>

#include "quod/quod.h"

namespace quod::cli {

/// Every setting of a survey, the last name changing fastest. The values of a name may depend on the names before it.
class Grid {
 public:
  /// Each of `sweeps` is `NAME=EXPR`. Throws InputError and Unfinished.
  Grid(Solver& plain, const Input& input, const std::vector<std::string>& sweeps, const Options& options);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::size_t size() const { return levels_.back().size(); }
  /// One for each name.
  [[nodiscard]] std::vector<std::string> printed(std::size_t row) const { return path(row, &Sweep::Step::printed); }
  [[nodiscard]] std::vector<std::string> settings(std::size_t row) const { return path(row, &Sweep::Step::setting); }

 private:
  struct Node {
    /// Its place in the level above.
    std::size_t parent = 0;
    Sweep::Step step;
  };

  void add_level(const std::function<std::vector<Sweep::Step>(std::size_t parent)>& steps_under);
  [[nodiscard]] std::vector<std::string> path(std::size_t row, std::string Sweep::Step::* part) const;

  std::vector<std::string> names_;
  std::vector<std::vector<Node>> levels_;
};

}  // namespace quod::cli
