// Where a table can be taken in several ways, each stage lists them with their evidence, and this alone chooses.
#pragma once

#include <algorithm>

#include "read/decode.hpp"

namespace luoshu::reading {

enum class Evidence : std::uint8_t {
  against,
  conceivable,  // it wins only if it has the size that was asked for
  possible,     // what the plainest reading has, so one more is a doubt
  likely
};

template <class Meaning>
struct Reading {
  Meaning meaning;
  Evidence evidence;
  Diagnostic words;
  bool has_wanted_size = false;

  [[nodiscard]] int weight() const {
    return static_cast<int>(evidence) + (has_wanted_size && evidence != Evidence::against ? 3 : 0);
  }
};

inline Diagnostic ask_for_size() { return tell("give-size", "give the size (as {@size} where there is no family)"); }

// A tie is bad input, and `remedy` names the option that settles it.
template <class Meaning>
Meaning choose(std::vector<Reading<Meaning>> readings, const LineSource& source, std::int64_t line,
               const Diagnostic& remedy) {
  std::ranges::stable_sort(readings, std::greater{}, &Reading<Meaning>::weight);
  if (readings[0].weight() > readings[1].weight()) return readings[0].meaning;
  source.reject(line, tell("ambiguous", "this could be {first}, or {second}; {remedy}", readings[0].words,
                           readings[1].words, remedy));
}

}  // namespace luoshu::reading
