// Results as JSON. Grids keep their own streaming writer, which spells their numbers exactly, so its text is put in as
// it is.
#include "door/json.hpp"

namespace luoshu {
namespace {

using door::as_line;
using door::Json;

std::string with_grid(const Json& object, std::string_view key, const std::optional<Grid>& grid) {
  std::string text = as_line(object);
  text.back() = ',';
  return text + as_line(key) + ':' + (grid ? written(*grid, Format::json) : "null") + '}';
}

Json cell_json(const Grid& grid, int cell) {
  const auto [row, column] = row_and_column(grid, cell);
  return Json::array({row, column});
}

Json steps_json(const std::vector<Step>& steps, const Grid& grid, const Wording& wording) {
  Json all = Json::array();
  for (const Step& step : steps) {
    Json& one = all.emplace_back(Json{{"technique", step.technique}, {"text", words(step.text.diagnostic, wording)}});
    if (step.cell >= 0) one["cell"] = cell_json(grid, step.cell);
    if (step.cell >= 0) one["value"] = step.value;
    for (const char* key : {"group", "removed"}) one[key] = Json::array();
    for (const int cell : step.group) one["group"].push_back(cell_json(grid, cell));
    for (const auto& [cell, value] : step.removed) one["removed"].emplace_back(cell_json(grid, cell)).push_back(value);
    if (!step.then.empty()) one["then"] = steps_json(step.then, grid, wording);
  }
  return all;
}

Json totals_json(const std::vector<LineTotal>& totals, const Grid& grid, const Wording& wording) {
  Json all = Json::array();
  for (const LineTotal& line : totals) {
    Json& one = all.emplace_back();
    one["label"] = words(line.label.diagnostic, wording);
    one["total"] = line.total;
    one["full"] = line.full;
    one["wrong"] = line.wrong;
    if (line.place && grid.places.empty())
      one["at"] = Json::array({std::lround(line.place->y) + 1, std::lround(line.place->x) + 1});
  }
  return all;
}

Json entries_json(const std::vector<ListVerdict::Entry>& entries, const Wording& wording) {
  Json all = Json::array();
  for (const auto& [grid, origin, why] : entries)
    all.push_back({{"grid", grid}, {"why", words(why.diagnostic, wording)}});
  return all;
}

}  // namespace

std::string to_json(const Count& count, double seconds, std::optional<int> order) {
  Json json = count.coefficients.empty() ? Json{{"count", count.digits},
                                                {"up_to", name(count.up_to)},
                                                {"engine", name(count.engine)},
                                                {"seconds", seconds}}
                                         : Json{{"degree", count.coefficients.size() - 1},
                                                {"coefficients", count.coefficients},
                                                {"volume", count.volume}};
  if (order) json["order"] = *order;
  json.update({{"puzzle", count.puzzle}, {"version", version()}, {"method", count.method}});
  if (!count.checked_by.empty()) json["checked_by"] = count.checked_by;
  if (count.is_table) json["by"] = Json::array();
  for (const auto& [value, solutions] : count.by) json["by"].push_back({{"value", value}, {"count", solutions}});
  return as_line(json);
}

std::string to_json(const Estimate& estimate, UpTo up_to, const Wording& wording) {
  return as_line({{"estimate", estimate.estimate},
                  {"low", estimate.low},
                  {"high", estimate.high},
                  {"up_to", name(up_to)},
                  {"method", words(estimate.method.diagnostic, wording)}});
}

std::string to_json(const Classification& classification) {
  const Classification& found = classification;
  Json json;
  json["properties"] = found.properties;
  if (!found.values.empty()) json["values"] = found.values;
  if (!found.magic_sum.empty()) json["magic_sum"] = found.magic_sum;
  if (found.frenicle_index) json["frenicle_index"] = *found.frenicle_index;
  if (found.dudeney_type) json["dudeney_type"] = found.dudeney_numeral();
  if (found.intercalates) json["intercalates"] = *found.intercalates;
  if (found.transversals) json["transversals"] = *found.transversals;
  return found.standard_form ? with_grid(json, "standard_form", found.standard_form) : as_line(json);
}

std::string to_json(const ListVerdict& verdict, const Wording& wording) {
  return with_grid({{"valid", verdict.passed()},
                    {"grids", verdict.grids},
                    {"wrong", verdict.wrong},
                    {"repeated", verdict.repeated},
                    {"missing", verdict.missing},
                    {"first_wrong", entries_json(verdict.first_wrong, wording)},
                    {"first_repeated", entries_json(verdict.first_repeated, wording)}},
                   "one_missing", verdict.one_missing);
}

std::string to_json(const Answer& answer, const Wording& wording) {
  return with_grid({{"steps", steps_json(answer.steps, answer.grid.value(), wording)}}, "grid", answer.grid);
}

std::string to_json(const Grade& grade) {
  Json json{{"grade", grade.difficulty ? name(*grade.difficulty) : grade.several ? "several" : "none"}};
  if (!grade.technique.empty()) json["technique"] = grade.technique;
  return as_line(json);
}

std::string to_json(const Hint& hint, const Grid& grid, const Wording& wording) {
  if (hint.wrong < 0) return as_line({{"steps", steps_json(hint.steps, grid, wording)}});
  return as_line({{"wrong", cell_json(grid, hint.wrong)}, {"text", words(hint.text.diagnostic, wording)}});
}

std::string to_json(const Verdict& verdict, const Grid& grid, std::uint64_t number,
                    const std::optional<std::vector<LineTotal>>& totals, const Wording& wording) {
  Json json{{"valid", verdict.passed()}, {"faults", Json::array()}, {"grid", number}, {"details", Json::array()}};
  for (const Fault& fault : verdict.details) {
    const std::string message = words(fault.message.diagnostic, wording);
    json["faults"].push_back(message);
    Json& one =
        json["details"].emplace_back(Json{{"rule", fault.rule}, {"message", message}, {"cells", Json::array()}});
    for (const int cell : fault.cells) one["cells"].push_back(cell_json(grid, cell));
    if (fault.found.empty()) continue;
    one["found"] = fault.found;
    one["wanted"] = fault.wanted;
  }
  if (totals) json["totals"] = totals_json(*totals, grid, wording);
  return as_line(json);
}

Json door::json_of(const Diagnostic& diagnostic, const Wording& wording) {
  Json json{{"code", diagnostic.code},
            {"text", words(diagnostic.at(""), wording)},
            {"field", diagnostic.field},
            {"place", diagnostic.place},
            {"arguments", Json::object()}};
  for (const Diagnostic::Argument& argument : diagnostic.arguments) {
    Json& value = json["arguments"][std::string(argument.name)] =
        argument.parts.empty() ? Json(argument.text) : Json::array();
    for (const Diagnostic& part : argument.parts) value.push_back(json_of(part, wording));
  }
  return json;
}

Json door::drawing_of(const Grid& givens) {
  Json places = Json::array();
  for (const auto [x, y] : givens.places) places.push_back(Json::array({x, y}));
  Json drawing{{"rows", givens.rows}, {"columns", givens.columns}, {"places", places}, {"outlines", givens.outlines}};
  for (const auto& [cells, clue] : givens.cages) drawing["cages"].push_back({{"cells", cells}, {"clue", clue}});
  if (!givens.signs.empty()) drawing["signs"] = givens.signs;
  return drawing;
}

}  // namespace luoshu
