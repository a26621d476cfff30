// What people put around the values on one line of text.
#pragma once

#include "read/decode.hpp"

namespace luoshu::reading {

// Without the marks of a quotation, a bullet, the row's name, its total, or arrows between its values; and with "?" for
// each blank that is written as `blank` or as empty brackets. A name or a total goes into the source's note.
std::string undecorated(std::string_view line, std::string_view blank, LineSource& source);

// The user's word for a blank becomes the usual one, so that it passes for no title, rule or comment.
std::string with_usual_blanks(std::string_view text, std::string_view blank);

// Without only the marks of a quotation or a bullet.
std::string_view without_prefix(std::string_view line);

// The parts of "8 1 6 / 3 5 7 / 4 9 2" or "816/357/492". Nothing if the slashes may be those of fractions.
std::vector<std::string_view> rows_between_slashes(std::string_view line);

}  // namespace luoshu::reading
