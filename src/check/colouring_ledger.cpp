#include "check/colouring_ledger.h"

#include "base/text.h"
#include "check/branching_tree.h"
#include "check/decision_diagram.h"
#include "check/nested_bounds.h"
#include "check/refutation.h"

namespace quod {
namespace {

std::string name_of(const ColouringProblem& problem) {
  return fmt::format("{} on {} in {}{}", counted(problem.sets.size(), "set"), counted(problem.cells, "cell"),
                     counted(problem.colours, "colour"), problem.balanced ? ", balanced" : "");
}

std::string sentence_for(const ColouringProblem& problem, const ColouringLedger::Bounds& bounds) {
  std::vector<std::string> findings;
  if (bounds.witness) {
    findings.push_back("a colouring is given that has " +
                       (bounds.most == 0 ? "no one-coloured set" : counted(bounds.most, "one-coloured set")));
  }
  if (bounds.least > 0) {
    findings.push_back(fmt::format("a case analysis, verified step by step, shows that every colouring has at least {}",
                                   counted(bounds.least, "one-coloured set")));
  }
  return fmt::format("For {}, {}.", name_of(problem), joined(findings, ", and "));
}

void require_symmetries(const Breaking& breaking, const ColouringProblem& problem, Budget& budget) {
  if (!is_permutation(breaking.order, problem.cells)) reject("the order of the cells does not hold each once");
  for (const Breaking::Symmetry& symmetry : breaking.symmetries) {
    budget.tick(problem.sets.size());
    if (!is_symmetry(symmetry.cells, problem.cells, problem.sets) || !is_permutation(symmetry.colours, problem.colours))
      reject("a symmetry that the refutation uses is not one of this problem");
  }
}

}  // namespace

void ColouringLedger::verify_refutation(const ColouringProblem& problem, std::size_t allowed, std::uint64_t encoding) {
  if (encoding < kPlainClauses || encoding > kBranchingTree)
    reject("the refutation is for encoding {}, which this checker lacks", encoding);
  if (allowed >= problem.sets.size()) reject("the refutation allows every set to be one-coloured");
  std::optional<Breaking> breaking;
  if (encoding != kPlainClauses) {
    breaking = shelf_.next<Breaking>("the symmetries of the refutation are missing");
    require_symmetries(*breaking, problem, shelf_.budget());
    if (encoding == kBranchingTree) return verify_branching_tree(problem, allowed, *breaking, shelf_);
  }
  for (Refutation refutation(colouring_clauses(problem, allowed, breaking, shelf_.budget())); !refutation.complete();) {
    const auto lemma = shelf_.next<evidence::Lemma>("the refutation ends before it reaches a contradiction");
    shelf_.budget().tick(lemma.hints.size());
    refutation.verify(lemma);
  }
}

const ColouringLedger::Bounds& ColouringLedger::bounds(const ColouringProblem& problem) {
  if (const auto known = bounds_.find(problem); known != bounds_.end()) return known->second;
  Bounds found;
  shelf_.open<evidence::ColouringBounds>(problem, [&](const evidence::ColouringBounds& claim) {
    if (claim.witness) {
      if (!fits(*claim.witness, problem))
        reject("the colouring does not fit the cells, the colours or the balance asked for");
      found = {.witness = claim.witness, .most = monochrome_sets(*claim.witness, problem).size()};
    }
    if (claim.refuted) {
      verify_refutation(problem, *claim.refuted, claim.encoding);
      found.least = *claim.refuted + 1;
    }
    shelf_.tell(sentence_for(problem, found));
  });
  return bounds_[problem] = std::move(found);
}

std::optional<Integer> ColouringLedger::count(const ColouringProblem& problem) {
  std::optional<Integer>& count = counts_[problem];
  if (count) return count;
  shelf_.open<evidence::CountingOrder>(problem, [&](const evidence::CountingOrder& claim) {
    if (!is_permutation(claim.order, problem.cells)) reject("the order of the cells does not hold each once");
    count = count_by_diagram(problem, claim.order, shelf_.budget());
    shelf_.tell(fmt::format(
        "For {}, the colourings were counted cell by cell, merging those that ask the same of the cells to come.",
        name_of(problem)));
  });
  return count;
}

std::optional<CellList> ColouringLedger::largest_free(const SetSystem& system) {
  std::optional<CellList>& chosen = choices_[system];
  if (chosen) return chosen;
  shelf_.open<evidence::FreeChoice>(system, [&](const evidence::FreeChoice& claim) {
    verify_free_choice(system, claim, shelf_.budget());
    chosen = claim.chosen;
    shelf_.tell(fmt::format(
        "For {} on {}, a choice of {} holds no set, and a search of ever larger sub-boards finds no larger one.",
        counted(system.sets.size(), "set"), counted(system.cells, "cell"), claim.chosen.size()));
  });
  return chosen;
}

}  // namespace quod
