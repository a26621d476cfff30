/// Results as JSON, and the whole library as one function from JSON to JSON. docs/library.md has the keys.
#pragma once

#include <luoshu/luoshu.hpp>

namespace luoshu {

/// Runs one verb, and never throws for a bad request. It reads and writes no file. Of `hooks`, it takes only the stop
/// token and the progress callback.
///
///     {"verb": "count", "family": "magic", "size": 4}
///     {"status": 0, "results": [{"count": "7040", ...}], "notes": [], "drawing": {...}}
std::string call(std::string_view request, const Options& hooks = {});

/// Each is one line, without its line end. Bytes that are not UTF-8 become U+FFFD.
std::string to_json(const Count& count, double seconds, std::optional<int> order = std::nullopt);
std::string to_json(const Estimate& estimate, UpTo up_to, const Wording& wording = {});
std::string to_json(const Classification& classification);
std::string to_json(const ListVerdict& verdict, const Wording& wording);
/// The steps of an answer that has a grid, with that grid.
std::string to_json(const Answer& answer, const Wording& wording = {});
std::string to_json(const Grade& grade);
/// The grid is the puzzle's, and says where its cells are.
std::string to_json(const Hint& hint, const Grid& grid, const Wording& wording = {});
/// `number` is the grid's place among those checked, from 1.
std::string to_json(const Verdict& verdict, const Grid& grid, std::uint64_t number,
                    const std::optional<std::vector<LineTotal>>& totals, const Wording& wording);

}  // namespace luoshu
