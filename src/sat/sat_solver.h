// CaDiCaL, run a slice at a time so that other methods can take turns with it.
//
// Clauses that resist for long are split into cubes, one for each assignment to a few variables, and the cubes are
// shared among threads. Each thread keeps one solver, and what it has learnt, from cube to cube.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/budget.h"
#include "parallel/crew.h"
#include "rules/colouring.h"
#include "sat/drat.h"

namespace quod {

enum class SatResult : std::uint8_t { Open, Satisfiable, Unsatisfiable };

class SatSolver {
 public:
  struct Settings {
    bool keeps_record = false;
    /// With none, there are no cubes.
    std::vector<int> cube_variables;
    std::size_t conflicts_before_cubes = 100'000;
  };

  SatSolver(Cnf cnf, Settings settings, Budget& budget, Crew& crew);
  ~SatSolver();
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;

  /// Goes on for about this many conflicts on each thread. It must not be called again after a result or a limit.
  SatResult work(std::size_t conflicts);

  /// Once satisfiable: item v is the value of variable v.
  [[nodiscard]] const std::vector<bool>& model() const { return model_; }
  /// Once unsatisfiable, if a record was kept.
  Drat take_record();

 private:
  class Worker;

  /// The literals that make the first `depth` cube variables the digits of this number.
  [[nodiscard]] std::vector<int> cube(std::size_t number, std::size_t depth) const;
  SatResult work_on_cubes(std::size_t conflicts);

  Cnf cnf_;
  Settings settings_;
  Budget& budget_;
  Crew& crew_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::size_t conflicts_ = 0;
  std::size_t next_cube_ = 0;
  std::vector<bool> model_;
};

}  // namespace quod
