// Reads a request to `call`. Its keys are Python's keywords.
#include <charconv>
#include <sstream>

#include "base/words.hpp"
#include "door/json.hpp"

namespace luoshu::door {
namespace {

// One key of a request. A number may be written as text, since JavaScript would round a large one.
struct Field {
  const std::string& key;
  const Json& value;

  [[nodiscard]] std::string text() const {
    if (value.is_string()) return value.get<std::string>();
    if (!value.is_number()) throw BadInput(tell("field-not-text", "{@}: expected text or a number").about(key));
    return value.dump();
  }

  [[nodiscard]] std::vector<std::string> texts() const {
    if (!value.is_array()) return {text()};
    std::vector<std::string> all;
    for (const Json& item : value) all.push_back(Field{key, item}.text());
    return all;
  }

  [[nodiscard]] bool flag() const {
    if (!value.is_boolean()) throw BadInput(tell("field-not-flag", "{@}: expected true or false").about(key));
    return value.get<bool>();
  }

  template <class Number>
  [[nodiscard]] Number whole(const std::string& digits) const {
    Number number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size())
      throw BadInput(tell("field-not-whole", "{@}: expected a whole number, not {text}", in_quotes(digits)).about(key));
    return number;
  }

  [[nodiscard]] double seconds() const {
    if (!value.is_number()) throw BadInput(tell("field-not-number", "{@}: expected a number").about(key));
    return value.get<double>();
  }

  // Each item of a list is one value, whatever commas or dots it has.
  [[nodiscard]] std::string values() const {
    if (!value.is_array()) return text();
    std::string list;
    for (const std::string& item : texts()) {
      const bool is_plain =
          item.find_first_not_of("0123456789+-./ ") == std::string::npos && item.find("..") == std::string::npos;
      list += (list.empty() ? "" : ",") + (is_plain ? item : in_double_quotes(item));
    }
    return list;
  }
};

Grid only_grid(const std::string& text, const std::string& name) {
  std::istringstream input(text);
  return GridReader(input, name).only();
}

// "sum", or a pair such as ["weights", "1 2\n3 4"].
Objective objective_of(const Field& field) {
  const std::vector<std::string> parts = field.texts();
  Objective objective{parts.empty() ? "" : parts[0], field.key == "maximise"};
  if (parts.size() > 1) objective.grid = only_grid(parts[1], field.key);
  return objective;
}

std::span<const Json> array_in(const std::string& key, const Json& value) {
  if (!value.is_array() || value.empty()) throw BadInput(tell("field-not-list", "{@}: expected a list").about(key));
  return value.get_ref<const Json::array_t&>();
}

// Each is like a request, and so is each of its `puzzles`, with a `grid`.
Book::Section section_of(Json json) {
  if (!json.is_object()) throw BadInput(tell("request-not-json", "a request is one JSON object"));
  const Json puzzles = json.value("puzzles", Json());
  json.erase("puzzles");
  const Request whole(json);
  Book::Section section{whole.spec, whole.options};
  for (const Json& puzzle : puzzles.is_null() ? std::span<const Json>() : array_in("puzzles", puzzles)) {
    const Request one(puzzle);
    Spec& spec = section.own.emplace_back(one.spec);
    std::istringstream input(one.grids.value_or(""));
    if (one.grids) spec.grid = GridReader(input, "grid", one.spec).only();
  }
  return section;
}

// Rows of names, which are taken exactly as they are.
Grid grid_of_names(const Field& field) {
  Grid grid;
  std::map<std::string, Value> numbers;
  for (const Json& row : array_in(field.key, field.value)) {
    ++grid.rows;
    for (const Json& item : array_in(field.key, row)) {
      const std::string name = Field{field.key, item}.text();
      const auto [entry, is_new] = numbers.emplace(name, numbers.size());
      if (is_new) grid.notation.symbols.push_back(name);
      grid.cells.push_back(entry->second);
    }
  }
  grid.columns = static_cast<int>(field.value[0].size());
  return grid;
}

// These return false for a key that is not theirs.
bool set_puzzle(Spec& spec, const Field& field) {
  const std::map<std::string_view, std::string*> texts{{"family", &spec.family},
                                                       {"size", &spec.size},
                                                       {"sum", &spec.sum},
                                                       {"title", &spec.title},
                                                       {"regions", &spec.regions}};
  if (const auto text = texts.find(field.key); text != texts.end()) {
    *text->second = field.text();
  } else if (field.key == "with" || field.key == "given") {
    (field.key == "with" ? spec.with : spec.givens) = field.texts();
  } else if (field.key == "repeats" || field.key == "distinct") {
    (field.key == "repeats" ? spec.repeats : spec.distinct) = field.flag();
  } else if (field.key == "clues" && field.value.is_object()) {
    for (const auto& clue : field.value.items())
      spec.clues.push_back(clue.key() + '=' + Field{field.key, clue.value()}.text());
  } else if (field.key == "clues" && field.value.is_array()) {
    spec.clues = field.texts();
  } else if (field.key == "omit") {
    spec.omit = field.texts();
  } else if (field.key == "rule") {
    for (const std::string& typed : field.texts()) spec.rules.push_back(condition(typed));
  } else if (field.key == "values") {
    spec.values = field.values();
  } else if (field.key == "orthogonal_to") {
    for (const std::string& square : field.texts()) spec.orthogonal_to.push_back(only_grid(square, field.key));
  } else if (field.key == "minimise" || field.key == "maximise") {
    if (spec.objective) throw BadInput(tell("two-objectives", "a puzzle has only one objective").about(field.key));
    spec.objective = objective_of(field);
  } else {
    return false;
  }
  return true;
}

bool set_option(Request& request, const Field& field) {
  Options& options = request.options;
  const std::map<std::string_view, bool*> flags{{"force", &options.force},
                                                {"double_check", &options.double_check},
                                                {"unordered", &options.unordered},
                                                {"least", &options.least},
                                                {"unique", &options.unique},
                                                {"formula", &options.formula},
                                                {"steps", &options.steps},
                                                {"all", &request.all},
                                                {"totals", &request.totals},
                                                {"compare", &request.compare},
                                                {"symmetric", &options.symmetric},
                                                {"serpentine", &request.serpentine},
                                                {"whole_puzzles", &request.whole_puzzles}};
  const std::map<std::string_view, std::string*> texts{
      {"verb", &request.verb},     {"method", &options.method},        {"by", &options.by},
      {"blank", &request.blank},   {"to", &request.language},          {"entries", &request.entries},
      {"design", &request.design}, {"operations", &options.operations}};
  const std::map<std::string_view, std::function<void()>> others{
      {"grid", [&] { request.grids = field.text(); }},
      {"labels", [&] { parse(field.text(), request.reading.labels.emplace()); }},
      {"range", [&] { parse(field.text(), request.reading.range.emplace()); }},
      {"columns", [&] { request.reading.columns = field.texts(); }},
      {"format", [&] { parse(field.text(), request.format); }},
      {"lang", [] {}},
      {"up_to", [&] { parse(field.text(), options.up_to); }},
      {"engine", [&] { parse(field.text(), options.engine); }},
      {"difficulty", [&] { parse(field.text(), options.difficulties); }},
      {"second_values", [&] { options.second_values = field.values(); }},
      {"time_limit", [&] { options.time_limit.emplace(field.seconds()); }},
      {"threads", [&] { options.threads = field.whole<unsigned>(field.text()); }},
      {"seed", [&] { options.seed = field.whole<std::uint64_t>(field.text()); }},
      {"limit", [&] { options.limit = field.whole<std::uint64_t>(field.text()); }},
      {"clues", [&] { options.clues = field.whole<int>(field.text()); }},
      {"squares", [&] { options.squares = field.whole<int>(field.text()); }},
      {"subjects", [&] { options.subjects = field.whole<int>(field.text()); }},
      {"share",
       [&] {
         const std::vector<std::string> parts = field.texts();
         request.share = parts.size() == 2
                             ? Shard{field.whole<std::uint64_t>(parts[0]), field.whole<std::uint64_t>(parts[1])}
                             : Shard{0, 0};
       }},
      {"sections",
       [&] {
         for (const Json& section : array_in(field.key, field.value))
           request.book.sections.push_back(section_of(section));
       }},
      {"plans",
       [&] {
         for (const Json& plan : array_in(field.key, field.value)) {
           std::vector<Grid>& squares = request.plans.emplace_back();
           for (const Json& square : array_in(field.key, plan)) squares.push_back(grid_of_names({field.key, square}));
         }
       }},
      {"replace", [&] {
         for (const std::string& number : field.texts()) options.replace.push_back(field.whole<std::uint64_t>(number));
       }}};
  if (flags.contains(field.key)) *flags.at(field.key) = field.flag();
  if (texts.contains(field.key)) *texts.at(field.key) = field.text();
  if (others.contains(field.key)) others.at(field.key)();
  return flags.contains(field.key) || texts.contains(field.key) || others.contains(field.key);
}

}  // namespace

Request::Request(const Json& json) {
  if (!json.is_object()) throw BadInput(tell("request-not-json", "a request is one JSON object"));
  for (const auto& item : json.items()) {
    const Field field{item.key(), item.value()};
    if (!field.value.is_null() && !set_puzzle(spec, field) && !set_option(*this, field))
      throw BadInput(tell("unknown-request-key", "a request has no key {key}", in_quotes(field.key)));
  }
}

Language language_of(const Json& request) {
  Language language{};
  if (request.contains("lang") && !request["lang"].is_null()) parse(Field{"lang", request["lang"]}.text(), language);
  return language;
}

}  // namespace luoshu::door
