#include "cli/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>
#include <sstream>

#include "cli/json.hpp"

namespace luoshu::cli {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

bool is_table(Format format) { return format == Format::csv || format == Format::long_table; }

std::string table_report(const Pairs& pairs, Format format) {
  std::string text;
  for (const auto& [key, number] : pairs)
    text += is_table(format) ? csv_line({key, number}) : as_text(key, format) + ' ' + number + '\n';
  return text;
}

std::string formula_report(const Count& count, Format format) {
  const std::size_t degree = count.coefficients.size() - 1;
  if (format == Format::json)
    return JsonLine().add("degree", degree).add("coefficients", count.coefficients).add("volume", count.volume).text();
  Pairs by_power;
  std::string text;
  for (std::size_t power = 0; power <= degree; ++power) {
    const std::string& coefficient = count.coefficients[power];
    by_power.emplace_back(std::to_string(power), coefficient);
    text += power == 0 ? coefficient : (coefficient[0] == '-' ? " - " + coefficient.substr(1) : " + " + coefficient);
    if (power > 0) text += power == 1 ? "*t" : fmt::format("*t^{}", power);
  }
  return is_table(format) ? table_report(by_power, format) : text + '\n';
}

}  // namespace

std::string written(const Grid& grid, Format format) {
  std::ostringstream text;
  GridWriter writer(text, format);
  writer.write(grid);
  writer.finish();
  std::string all = text.str();
  all.pop_back();
  return all;
}

std::string csv_line(const std::vector<std::string>& fields) {
  std::vector<std::string> escaped;
  for (const std::string& field : fields) {
    const bool numeric = field.find_first_not_of("0123456789./", field.starts_with('-') ? 1 : 0) == std::string::npos;
    escaped.push_back(
        numeric ? field
                : written({.rows = 1, .columns = 1, .cells = {0}, .notation = {.symbols = {field}}}, Format::csv));
  }
  return fmt::format("{}\n", fmt::join(escaped, ","));
}

std::string row_and_column(const Grid& grid, int cell) {
  if (grid.places.empty()) return fmt::format("{},{}", (cell / grid.columns) + 1, (cell % grid.columns) + 1);
  int row = 1;
  int column = 1;
  for (int i = 1; i <= cell; ++i)
    std::tie(row, column) =
        grid.places[i].y == grid.places[i - 1].y ? std::pair(row, column + 1) : std::pair(row + 1, 1);
  return fmt::format("{},{}", row, column);
}

std::string report_steps(const Answer& answer, Format format) {
  const Grid& grid = answer.grid.value();
  std::string text = format == Format::csv ? "technique,row,column,value,text\n" : "";
  JsonArray steps;
  for (const Step& step : answer.steps) {
    const std::string place = step.cell < 0 ? "," : row_and_column(grid, step.cell);
    JsonLine one;
    one.add("technique", step.technique).add("text", step.text);
    if (step.cell >= 0) one.add_json("cell", '[' + place + ']').add("value", step.value);
    steps.add(one);
    text += format == Format::csv ? step.technique + ',' + place + ',' + csv_line({step.value, step.text})
                                  : (format == Format::markdown ? "1. " : "") + as_text(step.text, format) + '\n';
  }
  if (format == Format::markdown) text += '\n';
  return format == Format::json
             ? JsonLine().add_json("steps", steps.text()).add_json("grid", written(grid, format)).text()
             : text;
}

std::string report(const Count& count, double seconds, Format format) {
  if (!count.coefficients.empty()) return formula_report(count, format);
  if (format != Format::json) return count.is_table ? table_report(count.by, format) : count.digits + '\n';
  JsonLine line;
  line.add("count", count.digits)
      .add("up_to", name(count.up_to))
      .add("engine", name(count.engine))
      .add("seconds", seconds);
  JsonArray parts;
  for (const auto& [value, solutions] : count.by) parts.add(JsonLine().add("value", value).add("count", solutions));
  if (count.is_table) line.add_json("by", parts.text());
  return line.text();
}

std::string report(const Estimate& estimate, UpTo up_to, Format format) {
  if (format == Format::json)
    return JsonLine()
        .add("estimate", estimate.estimate)
        .add("low", estimate.low)
        .add("high", estimate.high)
        .add("up_to", name(up_to))
        .add("method", estimate.method)
        .text();
  if (is_table(format))
    return fmt::format("estimate,low,high\n{},{},{}\n", estimate.estimate, estimate.low, estimate.high);
  return fmt::format("{} (95% interval: {} to {})\n", estimate.estimate, estimate.low, estimate.high);
}

std::string report(const Classification& found, Format format, bool first) {
  constexpr std::array kRoman{"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"};
  if (is_table(format)) {
    const auto known = [](const auto& number) { return number ? std::to_string(*number) : ""; };
    return (first ? "properties,values,magic_sum,frenicle_index,dudeney_type,intercalates,transversals,standard_form\n"
                  : "") +
           csv_line({fmt::format("{}", fmt::join(found.properties, " ")), found.values, found.magic_sum,
                     known(found.frenicle_index), found.dudeney_type ? kRoman.at(*found.dudeney_type - 1) : "",
                     known(found.intercalates), known(found.transversals),
                     found.standard_form ? written(*found.standard_form, Format::line) : ""});
  }
  JsonLine json;
  json.add("properties", found.properties);
  std::string text = fmt::format(
      "properties: {}\n", found.properties.empty() ? "none" : fmt::format("{}", fmt::join(found.properties, ", ")));
  const auto add = [&](const char* key, std::string_view label, const auto& value) {
    json.add(key, value);
    text += fmt::format("{}: {}\n", label, as_text(fmt::to_string(value), format));
  };
  if (!found.values.empty()) add("values", "values", found.values);
  if (!found.magic_sum.empty()) add("magic_sum", "magic sum", found.magic_sum);
  if (found.frenicle_index) add("frenicle_index", "Frénicle index", *found.frenicle_index);
  if (found.dudeney_type) add("dudeney_type", "Dudeney type", kRoman.at(*found.dudeney_type - 1));
  if (found.intercalates) add("intercalates", "intercalates", *found.intercalates);
  if (found.transversals) add("transversals", "transversals", *found.transversals);
  if (found.standard_form && format == Format::json)
    json.add_json("standard_form", written(*found.standard_form, format));
  if (found.standard_form && format != Format::json)
    text += "standard form:\n" + written(*found.standard_form, format) + '\n';
  return format == Format::json ? json.text() : (first ? "" : "\n") + text;
}

}  // namespace luoshu::cli
