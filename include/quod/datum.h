// A value of the language, for a program to take apart.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quod {

struct Datum {
  enum class Kind : std::uint8_t {
    None,
    Boolean,       // `number` is 0 or 1
    SmallInteger,  // `number`
    BigInteger,    // past 64 bits: `text` in hexadecimal, perhaps after a minus sign
    Fraction,      // `items` are the numerator and the denominator
    String,        // `text` in UTF-8
    Tuple,         // `items`
    List,          // `items`
    Set,           // `items`, ascending
    Range,         // `items` are the first and the last, both included
    Family,        // `items` are the list of sets and the list of the cells of their board
    GameValue,     // one that is not a number: `text` as it prints
    Other,         // a function, or a position of a claiming game: `text` as it prints
  };

  Kind kind = Kind::None;
  std::int64_t number = 0;
  std::string text;
  std::vector<Datum> items;
};

}  // namespace quod
