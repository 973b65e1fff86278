#include "lang/printing.h"

#include <fmt/core.h>

#include "base/text.h"
#include "lang/syntax.h"
#include "lang/vocabulary.h"
#include "values/notation.h"

namespace quod {
namespace {

constexpr std::size_t kMessageWidth = 72;

std::string quoted(const std::u32string& text, bool as_source) {
  std::string out = "\"";
  for (const char32_t c : text) {
    if (c == U'"' || c == U'\\') {
      out += {'\\', static_cast<char>(c)};
    } else if (c == U'\n' || c == U'\t') {
      out += c == U'\n' ? "\\n" : "\\t";
    } else if (is_control(c) || (as_source && c == kReplacementCharacter)) {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
    } else {
      out += to_utf8({&c, 1});
    }
  }
  return out + '"';
}

/// With a budget it writes everything; without one, it stops soon after a message's width.
class Printer {
 public:
  explicit Printer(Budget* budget, bool as_source = false) : budget_(budget), as_source_(as_source) {}

  std::string take() { return std::move(out_); }

  void write(const Value& value) {
    if (as_source_ && (value.is(Kind::Claim) || !value.board().is(Kind::None)))
      refuse("a family or a claiming game cannot be written out as a setting", "run over its size instead");
    switch (value.kind()) {
      case Kind::None: out_ += "None"; break;
      case Kind::Bool: out_ += value.as_small() != 0 ? "True" : "False"; break;
      case Kind::Int: out_ += std::to_string(value.as_small()); break;
      case Kind::BigInt:
        out_ += budget_ != nullptr ? value.as_integer().get_str() : abbreviated(value.as_integer());
        break;
      case Kind::Fraction: out_ += value.as_fraction().get_str(); break;
      case Kind::String: out_ += quoted(value.as_string(), as_source_); break;
      case Kind::Tuple: write_items("(", value.items(), value.items().size() == 1 ? ",)" : ")"); break;
      case Kind::List: write_items("[", value.items(), "]"); break;
      case Kind::Set:
        if (value.items().empty() && !as_source_) out_ += "set()";
        if (!value.items().empty() || as_source_) write_items("{", value.items(), "}");
        break;
      case Kind::Range:
        out_ += as_source_ ? "(" : "";  // [1..2] would be a list of two numbers.
        write(value.as_range().first);
        out_ += "..";
        write(value.as_range().last);
        out_ += as_source_ ? ")" : "";
        break;
      case Kind::Lazy:
        if (budget_ != nullptr) write(expanded(value));
        if (budget_ == nullptr) out_ += "[…]";
        break;
      case Kind::Claim:
        out_ += "claim(…, ";
        write(ClaimParts(value).goal);
        write_items(", played=[", ClaimParts(value).played.items(), "])");
        break;
      case Kind::Game: write_game_value(value); break;
      case Kind::Function: {
        const Callee& callee = value.as_function();
        if (as_source_ && callee.builtin != nullptr) out_ += "__";
        out_ += callee.builtin != nullptr ? callee.builtin->signature.name : callee.definition->signature.name;
        break;
      }
    }
  }

 private:
  void write_game_value(const Value& value) {
    std::optional<Budget> own;
    GameStore store(budget_ != nullptr ? *budget_ : own.emplace());
    const std::string text =
        write_game(store, unpack_game(store, value.as_packed_game()), own ? kMessageWidth : SIZE_MAX);
    out_ += as_source_ ? fmt::format("__game(\"{}\")", text) : text;
  }

  void write_items(const char* open, const Values& items, const char* close) {
    out_ += open;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (budget_ == nullptr && out_.size() > 4 * kMessageWidth) return;
      if (budget_ != nullptr) budget_->tick();
      if (i > 0) out_ += ", ";
      write(items[i]);
    }
    out_ += close;
  }

  Budget* budget_;
  bool as_source_;
  std::string out_;
};

const char* kind_name(Kind kind) {
  switch (kind) {
    case Kind::None:
    case Kind::Bool: return "";
    case Kind::Int:
    case Kind::BigInt: return "the number ";
    case Kind::Fraction: return "the fraction ";
    case Kind::String: return "the string ";
    case Kind::Tuple: return "the tuple ";
    case Kind::List:
    case Kind::Lazy: return "the list ";
    case Kind::Set: return "the set ";
    case Kind::Range: return "the range ";
    case Kind::Function: return "the function ";
    case Kind::Claim: return "the position ";
    case Kind::Game: return "the game value ";
  }
  return "";
}

}  // namespace

std::string print(const Value& value, Budget& budget) {
  Printer printer(&budget);
  printer.write(value);
  return printer.take();
}

std::string source_of(const Value& value, Budget& budget) {
  Printer printer(&budget, true);
  printer.write(value);
  return printer.take();
}

std::string print(const Value& value) {
  Printer printer(nullptr);
  printer.write(value);
  return shortened(printer.take(), kMessageWidth);
}

std::string describe(const Value& value) { return kind_name(value.kind()) + print(value); }

}  // namespace quod
