// nlohmann-json takes seconds to compile, so this folder is built as one file, and nothing else includes it.
#pragma once

#include <luoshu/json.hpp>
#include <nlohmann/json.hpp>

namespace luoshu::door {

using Json = nlohmann::ordered_json;

inline std::string as_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

// An object with the code, the words and each named argument.
Json json_of(const Diagnostic& diagnostic, const Wording& wording);

// Where a puzzle's cells are drawn, and which of them are outlined together.
Json drawing_of(const Grid& givens);

// For the verbs `draw` and `families`.
Json json_of(const Picture& picture, const Grid& givens);
Json json_of(const Family& family, const Wording& wording);

// What a request to `call` asks for.
struct Request {
  // Throws BadInput for an unknown key, or a value of the wrong kind.
  explicit Request(const Json& json);

  std::string verb;
  Spec spec;
  Options options;
  std::optional<std::string> grids;  // as text, in any form that the reader takes
  std::string entries;               // for a hint, likewise
  std::string blank;
  ReadOptions reading;
  Format format = Format::json;
  std::string language;  // of an export
  std::string design;
  std::optional<Shard> share;
  Book book;
  std::vector<std::vector<Grid>> plans;  // each with the squares of one design
  bool whole_puzzles = false;
  bool serpentine = false;
  bool all = false;
  bool totals = false;
  bool compare = false;
};

// It is read before the rest of the request, whose faults are told in it.
Language language_of(const Json& request);

}  // namespace luoshu::door
