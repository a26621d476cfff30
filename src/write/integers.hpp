// Long lists and large squares are nearly always whole numbers, which these write with no string for each.
#pragma once

#include <luoshu/grid.hpp>
#include <span>

namespace luoshu::writing {

inline bool holds_integers(const Grid& grid) {
  return grid.notation.denominator == 1 && grid.notation.symbols.empty() && !grid.notation.names;
}

std::size_t widest_integer(std::span<const Value> cells);

// With one space between them.
void append_integer_lines(std::span<const Value> cells, std::size_t per_line, std::string& text);

// In columns of this width.
void append_integer_rows(std::span<const Value> cells, std::size_t columns, std::size_t width, std::string& text);

}  // namespace luoshu::writing
