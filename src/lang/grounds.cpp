#include "lang/grounds.h"

#include <vector>

#include "base/text.h"

namespace quod {

std::string Grounds::methods() const {
  std::vector<std::string> names;
  const auto name = [&](Method method, const char* text) {
    if (has(method)) names.emplace_back(text);
  };
  name(Method::Search, "complete search");
  name(Method::Retrograde, "retrograde analysis");
  name(Method::Minimax, "minimax search");
  name(Method::SpragueGrundy, "Sprague–Grundy values by search");
  name(Method::HeapTable, "Sprague–Grundy values by the sparse-space method");
  name(Method::Periodicity, "Guy–Smith periodicity theorem");
  name(Method::Characters, "Walsh–Hadamard transform");
  name(Method::Sat, "SAT solving");
  name(Method::CountingBound, "counting bound, with ballots that reach it");
  name(Method::Calendar, "calendar arithmetic");
  name(Method::ObservedPeriod, "observed period");
  name(Method::ProbablePrime, "probable-prime tests");
  return names.empty() ? "exact evaluation" : joined(names, "; ");
}

std::string Grounds::doubts() const {
  std::vector<std::string> doubts;
  if (has(Method::ObservedPeriod)) doubts.push_back("only " + counted(terms_seen_, "term") + " were looked at");
  if (has(Method::ProbablePrime))
    doubts.emplace_back("a large number passed every prime test but was not proved prime");
  return joined(doubts, "; ");
}

}  // namespace quod
