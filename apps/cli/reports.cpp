#include "cli/reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <luoshu/json.hpp>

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
  if (format == Format::json) return to_json(answer) + '\n';
  std::string text = format == Format::csv ? "technique,row,column,value,text\n" : "";
  for (const Step& step : answer.steps) {
    const auto [row, column] = row_and_column(answer.grid.value(), std::max(step.cell, 0));
    const std::string place = step.cell < 0 ? "," : fmt::format("{},{}", row, column);
    text += format == Format::csv ? step.technique + ',' + place + ',' + csv_line({step.value, step.text})
                                  : (format == Format::markdown ? "1. " : "") + as_text(step.text, format) + '\n';
  }
  return format == Format::markdown ? text + '\n' : text;
}

std::string report(const Count& count, double seconds, Format format) {
  if (format == Format::json) return to_json(count, seconds) + '\n';
  if (!count.coefficients.empty()) return formula_report(count, format);
  return count.is_table ? table_report(count.by, format) : count.digits + '\n';
}

std::string report(const Estimate& estimate, UpTo up_to, Format format) {
  if (format == Format::json) return to_json(estimate, up_to) + '\n';
  if (is_table(format))
    return fmt::format("estimate,low,high\n{},{},{}\n", estimate.estimate, estimate.low, estimate.high);
  return fmt::format("{} (95% interval: {} to {})\n", estimate.estimate, estimate.low, estimate.high);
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
  std::string text = fmt::format(
      "properties: {}\n", found.properties.empty() ? "none" : fmt::format("{}", fmt::join(found.properties, ", ")));
  const auto add = [&](std::string_view label, const auto& value) {
    text += fmt::format("{}: {}\n", label, as_text(fmt::to_string(value), format));
  };
  if (!found.values.empty()) add("values", found.values);
  if (!found.magic_sum.empty()) add("magic sum", found.magic_sum);
  if (found.frenicle_index) add("Frénicle index", *found.frenicle_index);
  if (found.dudeney_type) add("Dudeney type", found.dudeney_numeral());
  if (found.intercalates) add("intercalates", *found.intercalates);
  if (found.transversals) add("transversals", *found.transversals);
  if (found.standard_form) text += "standard form:\n" + written(*found.standard_form, format) + '\n';
  return (first ? "" : "\n") + text;
}

}  // namespace luoshu::cli
