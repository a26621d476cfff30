#include "journal/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace luoshu::journal {
namespace {

// In released journals, "symmetry" stands for all the rearrangements of a free shape.
std::string equivalence_text(const model::Puzzle& puzzle, UpTo up_to) {
  if (!puzzle.shape.free() && !(puzzle.shape.has_holes() && up_to == UpTo::symmetry)) return std::string(name(up_to));
  if (up_to != UpTo::symmetry) return std::string(name(up_to == UpTo::rearrangement ? UpTo::symmetry : up_to));
  std::vector<model::Permutation> group = puzzle.shape.symmetries();
  std::ranges::sort(group);
  std::string text = "turns";
  for (const model::Permutation& turn : group) text += fmt::format(" ({})", fmt::join(turn, " "));
  return text;
}

}  // namespace

std::uint64_t checksum(std::string_view text, std::uint64_t hash) {
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

std::string hex(std::uint64_t number) { return fmt::format("{:016x}", number); }

// Released journals hold digests of this text, so it must never change for a puzzle that exists today.
std::string puzzle_digest(const model::Puzzle& puzzle, UpTo up_to) {
  const model::Domain& domain = puzzle.domain;
  std::string text = fmt::format("{}x{} {} {} {} sum {}\nvalues {} {} {} /{} {}:", puzzle.shape.size().rows,
                                 puzzle.shape.size().columns, puzzle.shape.free(), equivalence_text(puzzle, up_to),
                                 puzzle.clash.empty(), puzzle.magic_sum ? puzzle.magic_sum->get_str() : "any",
                                 domain[0], domain.step(), domain.size(), domain.notation.denominator, domain.repeats);
  for (std::int64_t i = 0; (!domain.evenly_spaced() || domain.lists_a_value_twice()) && i < domain.size(); ++i)
    text += fmt::format(" {}*{}", domain[i], domain.copies(i));
  for (const auto& [cell, value] : puzzle.givens) text += fmt::format("\n{}={}", cell, value);
  for (const model::Rule& rule : puzzle.rules) text += '\n' + digest_text(rule);
  Notation plain = domain.notation;  // how a number was typed makes no other count
  plain.names = false;
  for (std::size_t i = 0; puzzle.cases && i < puzzle.cases->size(); ++i) {
    const auto& [sum, given, label] = (*puzzle.cases)[i];
    text += fmt::format("\ncase {} {} {}", sum ? sum->get_str() : "any",
                        given ? fmt::format("{}={}", given->first, given->second) : "any",
                        given ? plain.spell(given->second) : label);
  }
  return hex(checksum(text));
}

}  // namespace luoshu::journal
