#include <fmt/core.h>

#include "base/errors.h"
#include "base/text.h"
#include "lang/printing.h"
#include "maths/ballots.h"
#include "rules/questions/questions.h"

namespace quod {
namespace {

/// Beyond this many names, the ballots are too long to show unasked.
constexpr long kMaxNamesShown = 100;

Rational threshold_asked(const Call& call, std::size_t i) {
  if (!call[i].is_number() || call[i].sign() < 0 || call[i].as_fraction() > 1) {
    call.refuse_argument(i, "a share between 0 and 1", "for 75%, write 0.75 or 3/4");
  }
  return call[i].as_fraction();
}

void read_tally(Call& call, Election& election) {
  election.cast = call.at_least(5, 0);
  if (election.cast > election.voters) call.refuse_argument(5, "at most the number of voters");
  Integer total = 0;
  for (const Value& votes : items_of(call[4], call.budget())) {
    if (!votes.is_integer() || votes.sign() < 0 || votes.as_integer() > election.cast) {
      refuse(fmt::format("{} cannot be a candidate's votes on {} ballots", print(votes), print(call[5])),
             "correct `tally` or `cast`");
    }
    total += election.tally.emplace_back(votes.as_integer());
  }
  if (election.candidates != election.tally.size())
    call.refuse_argument(4, "one count for each candidate", "give 0 for those with no votes");
  if (total > election.cast * election.picks) {
    refuse(fmt::format("the tally has {} votes, more than {} ballots can hold", abbreviated(total), print(call[5])),
           "correct `tally`, `cast` or `picks`");
  }
}

Election election_asked(Call& call) {
  Election election{.candidates = call.at_least(0, 0),
                    .voters = call.at_least(1, 0),
                    .picks = call.at_least(2, 0),
                    .threshold = threshold_asked(call, 3)};
  if (call.has(4) != call.has(5))
    refuse("`tally` and `cast` go together", "give the votes so far, and the number of ballots they came from");
  if (call.has(4)) read_tally(call, election);
  call.grounds().add(Method::BallotBound);
  return election;
}

/// "1-4, 7".
std::string runs_of(const std::vector<std::size_t>& names) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < names.size(); first = ++last) {
    while (last + 1 < names.size() && names[last + 1] == names[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(names[first]) : fmt::format("{}-{}", names[first], names[last]));
  }
  return runs.empty() ? "nobody" : joined(runs, ", ");
}

void show(Puzzle& puzzle, const Call& call, const Election& election) {
  puzzle.offer_witness(call, [&puzzle, election]() -> std::optional<Witness> {
    const Integer elected = most_elected(election);
    if (elected > kMaxNamesShown || elected == 0 || election.cast == election.voters) return std::nullopt;
    Witness witness{.layout = Witness::Layout::Table,
                    .caption = fmt::format("These {} ballots elect {} of {}, on {} votes or more each:",
                                           abbreviated(election.voters - election.cast), abbreviated(elected),
                                           abbreviated(election.candidates),
                                           abbreviated(votes_needed(election.voters, election.threshold))),
                    .rows = {{"voters", "name the candidates"}}};
    Witness::Votes& votes = witness.votes.emplace();
    votes.needed = votes_needed(election.voters, election.threshold).get_d();
    for (const Integer& earlier : election.tally) votes.earlier.push_back(earlier.get_d());
    for (const Bloc& bloc : best_ballots(election, puzzle.budget())) {
      witness.rows.push_back({bloc.size.get_str(), runs_of(bloc.names)});
      votes.blocs.push_back({.size = bloc.size.get_d(), .candidates = bloc.names});
    }
    return witness;
  });
}

Value bloc_list(const std::vector<Bloc>& blocs) {
  Values list;
  for (const Bloc& bloc : blocs) {
    Values names;
    for (const std::size_t name : bloc.names) names.push_back(Value::count(name));
    list.push_back(Value::tuple({Value::integer(bloc.size), Value::list(std::move(names))}));
  }
  return Value::list(std::move(list));
}

}  // namespace

void add_ballot_questions(Vocabulary& words, Puzzle& puzzle) {
  words.add("votes_needed(voters, threshold)",
            [](Call& call) { return Value::integer(votes_needed(call.at_least(0, 0), threshold_asked(call, 1))); });
  words.add("most_elected(candidates, voters, picks, threshold, tally=, cast=)", [&puzzle](Call& call) {
    const Election election = election_asked(call);
    show(puzzle, call, election);
    return Value::integer(most_elected(election));
  });
  words.add("ballots(candidates, voters, picks, threshold, tally=, cast=)", [&puzzle](Call& call) {
    const Election election = election_asked(call);
    show(puzzle, call, election);
    return bloc_list(best_ballots(election, call.budget()));
  });
}

}  // namespace quod
