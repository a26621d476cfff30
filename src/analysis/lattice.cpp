#include "analysis/lattice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

constexpr std::int64_t kLargestLattice = 64'000'000;

using Vector = std::vector<Wide>;

Wide left_side(const Equation& equation, const Vector& vector) {
  Wide sum = 0;
  for (const Term& term : equation.terms) {
    if (vector[term.cell] != 0) sum = checked_add(sum, checked_multiply(term.coefficient, vector[term.cell]));
  }
  return sum;
}

void add_multiple(Vector& to, Wide factor, const Vector& from) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (from[i] != 0) to[i] = checked_add(to[i], checked_multiply(factor, from[i]));
  }
}

// Euclid's algorithm on the basis, until only one vector changes the equation's left side.
std::optional<std::size_t> isolate(const Equation& equation, std::vector<Vector>& basis) {
  Vector effects;
  for (const Vector& vector : basis) effects.push_back(left_side(equation, vector));
  std::optional<std::size_t> least;
  for (bool others = true; others;) {
    for (std::size_t i = 0; i < effects.size(); ++i) {
      if (effects[i] != 0 && (!least || magnitude(effects[i]) < magnitude(effects[*least]))) least = i;
    }
    others = false;
    for (std::size_t i = 0; least && i < effects.size(); ++i) {
      if (i == *least || effects[i] == 0) continue;
      add_multiple(basis[i], -(effects[i] / effects[*least]), basis[*least]);
      effects[i] %= effects[*least];
      others |= effects[i] != 0;
    }
  }
  return least;
}

bool impose(const Equation& equation, Lattice& lattice) {
  Wide missing =
      checked_add(checked_multiply(equation.total, lattice.denominator), -left_side(equation, lattice.origin));
  const auto pivot = isolate(equation, lattice.basis);
  if (!pivot) return missing == 0;
  const Wide effect = left_side(equation, lattice.basis[*pivot]);
  if (const Wide factor = magnitude(effect) / common_divisor(effect, missing); factor != 1) {
    for (Wide& entry : lattice.origin) entry = checked_multiply(entry, factor);
    lattice.denominator = checked_multiply(lattice.denominator, factor);
    missing = checked_multiply(missing, factor);
  }
  add_multiple(lattice.origin, missing / effect, lattice.basis[*pivot]);
  lattice.basis.erase(lattice.basis.begin() + static_cast<std::ptrdiff_t>(*pivot));
  return true;
}

}  // namespace

bool Lattice::fixes(Cell cell) const {
  return std::ranges::all_of(basis, [&](const Vector& vector) { return vector[cell] == 0; });
}

bool Lattice::ties(Cell a, Cell b) const {
  return origin[a] == origin[b] &&
         std::ranges::all_of(basis, [&](const Vector& vector) { return vector[a] == vector[b]; });
}

std::optional<Lattice> eliminate(const Problem& problem) {
  if (problem.open_cells() > kMostEliminatedCells) {
    throw OutOfReach(tell("linear-system-too-open", "linear systems are solved for at most {most} open cells",
                          kMostEliminatedCells));
  }
  if (std::int64_t{problem.open_cells()} * problem.cells() > kLargestLattice)
    throw OutOfReach(tell("linear-system-too-large", "in a linear system, cells times open cells may be at most {most}",
                          kLargestLattice));
  Lattice lattice{.origin = Vector(problem.cells())};
  for (Cell cell = 0; cell < problem.cells(); ++cell) {
    if (const auto given = problem.puzzle.givens.find(cell); given != problem.puzzle.givens.end()) {
      lattice.origin[cell] = problem.offset(given->second);
    } else {
      lattice.basis.emplace_back(problem.cells())[cell] = 1;
    }
  }
  for (const Equation& equation : problem.linear_system()) {
    poll_for_stop();
    if (!impose(equation, lattice)) return std::nullopt;
  }
  return lattice;
}

// A sum is t modulo m if the sum less m times some whole number is t. That number is one more cell, for a while.
bool meets_remainders(const Problem& problem, Lattice lattice) {
  const Cell multiple = problem.cells();
  for (auto [equation, modulus] : problem.remainders) {
    poll_for_stop();
    lattice.origin.resize(multiple + 1);
    for (Vector& vector : lattice.basis) vector.resize(multiple + 1);
    lattice.basis.emplace_back(multiple + 1).back() = 1;
    equation.terms.push_back({multiple, -modulus});
    if (!impose(equation, lattice) || lattice.denominator != 1) return false;
    lattice.origin.pop_back();
    for (Vector& vector : lattice.basis) vector.pop_back();
  }
  return true;
}

}  // namespace luoshu::analysis
