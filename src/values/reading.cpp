#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/errors.h"
#include "base/text.h"
#include "values/notation.h"

namespace quod {
namespace {

class Reader {
 public:
  Reader(GameStore& store, std::string_view text)
      : store_(store),
        text_(absl::StrReplaceAll(std::string(text), {{"↑", "^"}, {"↓", "v"}, {"±", "+-"}, {"∗", "*"}, {"−", "-"}})) {}

  GameId whole() {
    const GameId game = lone(options());
    if (at_ < text_.size()) fail("the end");
    return game;
  }

 private:
  /// Lists of options, and the lengths of the bars between them.
  struct Run {
    std::vector<GameIds> lists;
    std::vector<std::size_t> bars;
  };

  [[noreturn]] void refuse_text(const std::string& reason, std::string fix) const {
    refuse(fmt::format("\"{}\" is not a game value: {}", printable(shortened(text_, 40)), reason), std::move(fix));
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    refuse_text(
        fmt::format("{} should come {}", wanted, at_ < text_.size() ? fmt::format("at character {}", at_ + 1) : "next"),
        "write it like 1/2, *2, ^*, +-1, Tiny(2) or {1,{2|0}|0}");
  }

  char peek() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool accept(std::string_view word) {
    peek();
    const bool found = std::string_view(text_).substr(at_).starts_with(word);
    if (found) at_ += word.size();
    return found;
  }

  void expect(std::string_view word) {
    if (!accept(word)) fail(fmt::format("`{}`", word));
  }

  std::optional<Integer> digits() {
    const std::size_t first = std::exchange(at_, std::min(text_.find_first_not_of("0123456789", at_), text_.size()));
    return at_ > first ? std::optional(Integer(text_.substr(first, at_ - first), 10)) : std::nullopt;
  }

  Integer positive() {
    const std::optional<Integer> number = digits();
    if (!number || *number == 0) fail("a positive number");
    return *number;
  }

  Run options() {
    Run run;
    do {
      GameIds& list = run.lists.emplace_back();
      if (peek() != '|' && peek() != '}' && peek() != '\0') {
        do {
          list.push_back(store_.deeper([this] { return sum(); }));
        } while (accept(","));
      }
      run.bars.push_back(0);
      for (peek(); at_ < text_.size() && text_[at_] == '|'; ++at_) ++run.bars.back();
    } while (run.bars.back() > 0);
    return run;
  }

  /// The longest bar parts Left's options from Right's.
  GameIds split(const Run& run, std::size_t first, std::size_t last) {
    if (first == last) return run.lists[first];
    const auto bars = std::span(run.bars).subspan(first, last - first);
    const auto longest = std::ranges::max_element(bars);
    store_.budget().tick(bars.size() / 8);
    if (std::ranges::count(bars, *longest) > 1)
      refuse_text("two bars of one length could each be the main one", "add braces, or lengthen the main bar");
    const std::size_t middle = first + static_cast<std::size_t>(longest - bars.begin());
    return {
        store_.deeper([&] { return store_.from_options({split(run, first, middle), split(run, middle + 1, last)}); })};
  }

  GameId lone(const Run& run) {
    const GameIds games = split(run, 0, run.lists.size() - 1);
    if (games.size() != 1) fail(games.empty() && at_ == 0 ? "a value" : "a bar");
    return games[0];
  }

  GameId sum() {
    GameId total = signed_term();
    while (peek() == '+' || peek() == '-') total = store_.sum(total, signed_term());
    return total;
  }

  GameId signed_term() {
    if (accept("+-")) return switch_between();
    if (!accept("-")) {
      accept("+");
      return term(1);
    }
    return std::isdigit(static_cast<unsigned char>(peek())) != 0 ? term(-1) : store_.negative(term(1));
  }

  GameId switch_between() {
    OptionLists lists;
    if (accept("{")) {
      const Run run = options();
      expect("}");
      lists[0] = split(run, 0, run.lists.size() - 1);
    } else {
      lists[0] = {store_.deeper([this] { return signed_term(); })};
    }
    for (const GameId option : lists[0]) lists[1].push_back(store_.negative(option));
    return store_.from_options(std::move(lists));
  }

  GameId enclosed(std::string_view close) {
    const Run run = options();
    if (close == "}" && run.lists.size() == 1) fail("a bar");
    const GameId game = lone(run);
    expect(close);
    return game;
  }

  /// The sign belongs to the number alone.
  GameId term(int sign) {
    if (accept("{")) return enclosed("}");
    if (accept("(")) return enclosed(")");
    const std::size_t start = at_;
    GameId game = kZeroGame;
    if (const std::optional<Integer> top = digits()) {
      const Rational number = Rational(sign * *top) / (accept("/") ? positive() : 1);
      if (!is_dyadic(number)) refuse_text(number.get_str() + " is no short game", "divide only by powers of 2");
      game = store_.number(number);
    }
    game = store_.sum(game, infinitesimal());
    if (accept("*")) game = store_.sum(game, store_.compact({.star = digits().value_or(1)}));
    if (text_.find_first_not_of(' ', start) >= at_) fail("a value");
    return game;
  }

  GameId infinitesimal() {
    for (const int sign : {1, -1}) {
      if (accept(sign > 0 ? "Tiny(" : "Miny(")) {
        const GameId threat = store_.from_options({{{kZeroGame}, {store_.negative(enclosed(")"))}}});
        return store_.multiple(store_.from_options({{{kZeroGame}, {threat}}}), sign);
      }
      Integer count = 0;
      while (accept(sign > 0 ? "^" : "v")) ++count;
      if (count == 0) continue;
      const bool is_total = count == 1 && accept("[");
      if (!is_total && (count > 1 || !accept("<")))
        return store_.compact({.ups = sign * (count == 1 ? digits().value_or(1) : count)});
      const std::size_t power = store_.budget().reserve_items(positive(), 1024);
      expect(is_total ? "]" : ">");
      HigherUps ups(store_);
      return store_.multiple(is_total ? ups.total(power) : ups.single(power), sign);
    }
    return kZeroGame;
  }

  GameStore& store_;
  std::string text_;
  std::size_t at_ = 0;
};

}  // namespace

GameId read_game(GameStore& store, std::string_view text) { return Reader(store, text).whole(); }

GameId unpack_game(GameStore& store, std::string_view text) {
  GameIds games;
  for (const absl::string_view own :
       absl::StrSplit(absl::string_view(text.data(), text.size()), ';', absl::SkipEmpty())) {
    const std::size_t bar = own.find('|');
    if (bar == absl::string_view::npos) {
      games.push_back(read_game(store, {own.data(), own.size()}));
      continue;
    }
    OptionLists lists;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const absl::string_view item : absl::StrSplit(side == 0 ? own.substr(0, bar) : own.substr(bar + 1), ',')) {
        std::size_t number = 0;
        if (!absl::SimpleAtoi(item, &number) || number >= games.size())
          refuse("a packed game value has an option that is not there", "make it again");
        lists[side].push_back(games[number]);
      }
    }
    games.push_back(store.from_options(std::move(lists)));
  }
  if (games.empty()) refuse("a packed game value is empty", "make it again");
  return games.back();
}

}  // namespace quod
