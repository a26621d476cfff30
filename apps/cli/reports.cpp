#include "cli/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <luoshu/json.hpp>

#include "cli/console.hpp"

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

std::string report_steps(const Answer& answer, Format format) {
  if (format == Format::json) return to_json(answer, command_wording()) + '\n';
  std::string text = format == Format::csv ? "technique,row,column,value,text\n" : "";
  for (const Step& step : answer.steps) {
    const auto [row, column] = row_and_column(answer.grid.value(), std::max(step.cell, 0));
    const std::string place = step.cell < 0 ? "," : fmt::format("{},{}", row, column);
    const std::vector<std::string> lines = lines_of({step}, command_wording());
    if (format == Format::csv)
      text += step.technique + ',' + place + ',' + csv_line({step.value, fmt::to_string(fmt::join(lines, "\n"))});
    for (const std::string& line : format == Format::csv ? std::vector<std::string>{} : lines) {
      const std::size_t indent = line.find_first_not_of(' ');
      text += (format == Format::markdown ? std::string(2 * indent, ' ') + "1. " + as_text(line.substr(indent), format)
                                          : line) +
              '\n';
    }
  }
  return format == Format::markdown ? text + '\n' : text;
}

std::string report_value(const Answer& answer, Format format) {
  if (format != Format::json)
    return (format == Format::csv ? csv_line({answer.value}) : as_text(answer.value, format) + '\n');
  const std::string as_grid =
      written({.rows = 1, .columns = 1, .cells = {0}, .notation = {.symbols = {answer.value}}}, format);
  return as_grid.substr(2, as_grid.size() - 4) + '\n';  // a string, as counts are, without the brackets of its grid
}

std::string report(const Count& count, double seconds, Format format) {
  if (format == Format::json) return to_json(count, seconds) + '\n';
  if (!count.coefficients.empty()) return formula_report(count, format);
  return count.is_table ? table_report(count.by, format) : count.digits + '\n';
}

std::string report(const Grade& grade, Format format, bool first) {
  if (format == Format::json) return to_json(grade) + '\n';
  const std::string word(grade.difficulty ? name(*grade.difficulty) : grade.several ? "several" : "none");
  if (is_table(format)) return (first ? "grade,technique\n" : "") + word + ',' + grade.technique + '\n';
  return word + (grade.technique.empty() ? "" : ' ' + grade.technique) + '\n';
}

std::string report(const Estimate& estimate, UpTo up_to, Format format) {
  if (format == Format::json) return to_json(estimate, up_to, command_wording()) + '\n';
  if (is_table(format))
    return fmt::format("estimate,low,high\n{},{},{}\n", estimate.estimate, estimate.low, estimate.high);
  return worded(tell("estimate", "{estimate} (95% interval: {low} to {high})", estimate.estimate, estimate.low,
                     estimate.high)) +
         '\n';
}

std::string report(const Classification& found, Format format, bool first) {
  if (format == Format::json) return to_json(found) + '\n';
  if (is_table(format)) {
    const auto known = [](const auto& number) { return number ? std::to_string(*number) : ""; };
    return (first ? "properties,values,magic_sum,frenicle_index,dudeney_type,intercalates,transversals,standard_form\n"
                  : "") +
           csv_line({fmt::format("{}", fmt::join(found.properties, " ")), found.values, found.magic_sum,
                     known(found.frenicle_index), found.dudeney_numeral(), known(found.intercalates),
                     known(found.transversals),
                     found.standard_form ? written(*found.standard_form, Format::line) : ""});
  }
  std::vector lines{found.properties.empty() ? tell("no-properties", "properties: none")
                                             : tell("properties", "properties: {properties:,}", found.properties)};
  if (!found.values.empty()) lines.push_back(tell("found-values", "values: {values}", as_text(found.values, format)));
  if (!found.magic_sum.empty()) lines.push_back(tell("found-sum", "magic sum: {sum}", found.magic_sum));
  if (found.frenicle_index) lines.push_back(tell("found-index", "Frénicle index: {index}", *found.frenicle_index));
  if (found.dudeney_type) lines.push_back(tell("found-type", "Dudeney type: {type}", found.dudeney_numeral()));
  if (found.intercalates) lines.push_back(tell("found-intercalates", "intercalates: {count}", *found.intercalates));
  if (found.transversals) lines.push_back(tell("found-transversals", "transversals: {count}", *found.transversals));
  if (found.standard_form)
    lines.push_back(tell("found-form", "standard form:\n{grid}", written(*found.standard_form, format)));
  return (first ? "" : "\n") + worded(tell("explanation", "{lines:lines}", lines));
}

}  // namespace luoshu::cli
