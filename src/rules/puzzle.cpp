#include "rules/puzzle.h"

#include <new>

#include "base/errors.h"
#include "lang/data.h"
#include "lang/printing.h"
#include "rules/questions/questions.h"

namespace quod {

Puzzle::Puzzle(const Input& input, Facts& facts, Budget& budget)
    : facts_(facts),
      vocabulary_(vocabulary()),
      program_(input, vocabulary_, budget),
      evaluator_(program_.statements(), budget) {
  if (const std::optional<PositionLine>& line = program_.statements().position)
    game_.emplace(program_.statements(), *line, budget);
}

Vocabulary Puzzle::vocabulary() {
  Vocabulary words;
  add_families(words);
  add_game_questions(words, *this);
  add_range_questions(words, *this);
  add_colouring_questions(words, *this);
  add_claims(words);
  add_ballot_questions(words, *this);
  return words;
}

std::vector<std::string> Puzzle::names() const {
  std::vector<std::string> all = vocabulary_.names();
  for (const Definition& definition : program_.statements().definitions) all.push_back(definition.signature.name);
  return all;
}

Game& Puzzle::game() {
  if (!game_)
    refuse("this asks about a game, but there is none",
           "state the rules with `heap`, `octal`, `state` or `board`, or `use` a library game");
  return *game_;
}

std::optional<Witness> Puzzle::offered_witness() try {
  return witness_ ? witness_() : std::nullopt;
} catch (const LimitReached&) {
  return std::nullopt;  // The answer stands without it.
}

void Puzzle::evaluate(const Question& question, Answer& answer) {
  budget().poll();
  const Value value = evaluator_.value_of(question.formula);
  std::string printed = print(value, budget());
  const Grounds basis = grounds();
  answer.witness = offered_witness();
  if (question.expectation) {
    const Value expected = evaluator_.value_of(*question.expectation);
    answer.expected = print(expected, budget());
    answer.contradicts_expectation = !equal(value, expected);
  }
  grounds() = basis;
  if (budget().keeps_data()) answer.data = datum_of(value, budget());
  answer.value = std::move(printed);
  answer.status = basis.conjectured() ? Status::Conjectured : Status::Proved;
  answer.method = basis.methods();
  answer.detail = basis.doubts();
  if (const HeapShape* shape = basis.has(Method::HeapTable) ? game().table_shape() : nullptr) {
    answer.method = "as " + shape->name() + ": " + answer.method;
  }
}

std::vector<Answer> Puzzle::unanswered() const {
  std::vector<Answer> answers;
  for (const Question& question : program_.statements().questions)
    answers.push_back({.ask = question.text, .line = question.line});
  return answers;
}

Answer Puzzle::answer(std::size_t number) {
  const Question& question = program_.statements().questions.at(number);
  Answer answer{.ask = question.text, .line = question.line};
  grounds() = {};
  witness_ = nullptr;
  positions_asked_ = 0;
  example.reset();
  best_so_far.reset();
  try {
    evaluate(question, answer);
    return answer;
  } catch (const LimitReached& limit) {
    answer.detail = limit.what();
  } catch (const std::bad_alloc&) {
    answer.detail = "the system has no more memory to give";
  }
  answer.method = grounds().methods();
  answer.witness = best_so_far;
  return answer;
}

}  // namespace quod
