#include "analysis/isotopy.hpp"

#include <algorithm>
#include <luoshu/error.hpp>

#include "analysis/graph.hpp"
#include "base/random.hpp"

namespace luoshu::analysis {
namespace {

std::vector<Triple> triples_of(const Rectangle& rectangle, int order) {
  std::vector<Triple> triples;
  for (int cell = 0; cell < std::ssize(rectangle); ++cell)
    triples.push_back({cell / order, cell % order, rectangle[cell]});
  return triples;
}

// nauty finds these graphs hard, so colour each cell by the lengths of the cycles that its row makes
// through it with the other rows, where coordinate `role` plays the row.
void add_cycle_lengths(const std::vector<Triple>& triples, int order, int role, std::vector<std::uint64_t>& colours) {
  const int rows = static_cast<int>(triples.size()) / order;
  std::vector<int> symbol_at(triples.size());
  std::vector<int> column_of(triples.size());
  for (const Triple& t : triples) {
    symbol_at[(t[role] * order) + t[(role + 1) % 3]] = t[(role + 2) % 3];
    column_of[(t[role] * order) + t[(role + 2) % 3]] = t[(role + 1) % 3];
  }
  for (std::size_t cell = 0; cell < triples.size(); ++cell) {
    const int row = triples[cell][role];
    const int start = triples[cell][(role + 1) % 3];
    for (int other = 0; other < rows; ++other) {
      int length = 1;
      for (int column = start; (column = column_of[(other * order) + symbol_at[(row * order) + column]]) != start;)
        ++length;
      colours[cell] += scramble(length);
    }
  }
}

// Extends a partial map on 0..size-1, where -1 is open, to a permutation.
void complete(std::vector<int>& map) {
  int next = 0;
  for (int& image : map) {
    while (image < 0 && std::ranges::find(map, next) != map.end()) ++next;
    if (image < 0) image = next;
  }
}

}  // namespace

std::string class_form(const Rectangle& rectangle, int order, bool main_class) {
  const std::vector<Triple> triples = triples_of(rectangle, order);
  const int rows = static_cast<int>(triples.size()) / order;
  std::vector<std::uint64_t> colours(triples.size());
  for (int role = 0; role < (rows == order ? 3 : 1); ++role) add_cycle_lengths(triples, order, role, colours);
  ColouredGraph graph;
  std::array<int, 3> first{};
  for (int role = 0; role < 3; ++role) {
    const int lines = role == 0 ? rows : order;
    const int kind = graph.add(main_class ? 1 : 1 + role);
    first[role] = graph.add(0, lines);
    for (int line = 0; line < lines; ++line) graph.connect(kind, first[role] + line);
  }
  for (std::size_t cell = 0; cell < triples.size(); ++cell) {
    const int vertex = graph.add(colours[cell] | 4);
    for (int role = 0; role < 3; ++role) graph.connect(vertex, first[role] + triples[cell][role]);
  }
  return graph.canonical_form();
}

// Matches each given with a cell, and so its row, column and symbol with the rectangle's.
Rectangle relabelled_for(const Rectangle& rectangle, const LatinForm& form) {
  const std::vector<Triple> triples = triples_of(rectangle, form.order);
  std::array<std::vector<int>, 3> maps{std::vector(form.rows, -1), std::vector(form.order, -1),
                                       std::vector(form.order, -1)};
  const std::function<bool(std::size_t)> match = [&](std::size_t index) {
    if (index == form.givens.size()) return true;
    const Triple& given = form.givens[index];
    return std::ranges::any_of(triples, [&](const Triple& triple) {
      for (int role = 0; role < 3; ++role) {
        const int image = maps[role][triple[role]];
        if (image != given[role] && (image >= 0 || std::ranges::count(maps[role], given[role]) > 0)) return false;
      }
      const auto before = maps;
      for (int role = 0; role < 3; ++role) maps[role][triple[role]] = given[role];
      if (match(index + 1)) return true;
      maps = before;
      return false;
    });
  };
  if (!match(0))
    throw RunFailed(
        tell("class-without-member", "a class has no member that agrees with givens that should only relabel"));
  for (auto& map : maps) complete(map);
  Rectangle result(rectangle.size());
  for (const auto& [row, column, symbol] : triples)
    result[(maps[0][row] * form.order) + maps[1][column]] = static_cast<std::uint8_t>(maps[2][symbol]);
  return result;
}

}  // namespace luoshu::analysis
