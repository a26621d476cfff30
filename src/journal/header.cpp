#include "journal/header.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/words.hpp"
#include "journal/digest.hpp"

namespace luoshu::journal {
namespace {

using engines::Plan;
using engines::Split;

// The first word, and all after the space that ends it.
std::pair<std::string_view, std::string_view> first_word(std::string_view line) {
  const std::size_t space = line.find(' ');
  return {line.substr(0, space), space == std::string_view::npos ? "" : line.substr(space + 1)};
}

// A symbol may hold a line break, which would end its line of the header. So it is written as a carriage return and
// an n.
std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char& c : text) line += c == '\n' ? "\rn" : std::string_view(&c, 1);
  return line;
}

std::string from_one_line(std::string_view line) {
  std::string text(line);
  for (std::size_t at = 0; (at = text.find("\rn", at)) != std::string::npos;) text.replace(at, 2, "\n");
  return text;
}

std::string spaced(std::string_view text) { return text.empty() ? "" : ' ' + on_one_line(text); }

std::string plan_text(const Plan& plan) {
  std::string text = fmt::format("method {}\n", plan.method);
  for (const auto& [key, value] : plan.settings) text += fmt::format("set {}{}\n", key, spaced(value));
  return text;
}

std::string reduction_text(const engines::Reduction& reduction) {
  std::string text;
  for (std::size_t i = 0; i < reduction.labels.size(); ++i)
    text += fmt::format("scale {}{}\n", reduction.scales[i].get_str(), spaced(reduction.labels[i]));
  for (const Integer& modulus : reduction.moduli) text += fmt::format("modulus {}\n", modulus.get_str());
  return reduction.moduli.empty() ? text : text + fmt::format("bound {}\n", reduction.bound.get_str());
}

Integer at_least(int least, std::string_view text) { return std::max<Integer>(least, parse_count(text).value_or(0)); }

// What is amiss here makes a text that differs from the original, and is caught by that.
void read_into(Split& split, std::string_view key, std::string_view value) {
  engines::Reduction& reduction = split.reduction;
  if (key == "units") split.units = parse_number(value).value_or(0) & INT64_MAX;
  if (key == "split") split.digest = parse_number(value, 16).value_or(0);
  if (key == "modulus") reduction.moduli.push_back(at_least(2, value));
  if (key == "bound") reduction.bound = at_least(0, value);
  if (key != "scale") return;
  const auto [scale, label] = first_word(value);
  const std::size_t slash = std::min(scale.find('/'), scale.size());
  const std::size_t sign = scale.starts_with('-') ? 1 : 0;
  const Integer size = at_least(0, scale.substr(sign, slash - sign));
  reduction.scales.push_back(ratio(sign == 1 ? Integer(-size) : size, at_least(1, trim(scale.substr(slash), "/"))));
  reduction.labels.push_back(from_one_line(label));
}

}  // namespace

std::optional<std::uint64_t> parse_number(std::string_view text, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<Integer> parse_count(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  return Integer(std::string(text), 10);
}

std::string header_text(const JournalHeader& header) {
  std::string text = fmt::format("luoshu journal {}\n", kJournalFormat);
  if (!header.release.empty()) text += fmt::format("release {}\n", header.release);
  text += fmt::format("title {}\npuzzle {}\nup-to {}\nengine {}\n", on_one_line(header.title), header.puzzle,
                      header.up_to, header.engine);
  if (header.only_sums_that_occur) text += "sums occurring\n";
  for (std::size_t term = 0; term < header.plans.size(); ++term) {
    const Split& split = header.splits.terms().at(term);
    text += fmt::format("{}units {}\nsplit {}\n", plan_text(header.plans[term]), split.units, hex(split.digest));
    text += reduction_text(split.reduction);
  }
  return text;
}

std::optional<JournalHeader> parse_header(std::string_view text) {
  JournalHeader header{.plans = parse_plans(text)};
  std::vector<Split> splits;
  for (const std::string_view line : split(text, "\n")) {
    const auto [key, value] = first_word(line);
    if (key == "release") header.release = value;
    if (key == "sums") header.only_sums_that_occur = true;
    if (key == "title") header.title = value;
    if (key == "puzzle") header.puzzle = value;
    if (key == "up-to") header.up_to = value;
    if (key == "engine") header.engine = value;
    if (key == "method") splits.push_back({.reduction = {.scales = {}, .labels = {}}});
    if (!splits.empty()) read_into(splits.back(), key, value);
  }
  for (Split& each : splits) {
    if (each.reduction.scales.empty()) return std::nullopt;
    header.splits.add(std::move(each));
  }
  return !splits.empty() && header_text(header) == text ? std::optional(header) : std::nullopt;
}

std::string plans_text(const engines::Plans& plans) {
  std::string text;
  for (const Plan& plan : plans) text += plan_text(plan);
  return text;
}

engines::Plans parse_plans(std::string_view text) {
  engines::Plans plans;
  for (const std::string_view line : split(text, "\n")) {
    const auto [key, value] = first_word(line);
    if (key == "method") plans.push_back({std::string(value)});
    if (key == "set" && !plans.empty())
      plans.back().settings.emplace(first_word(value).first, from_one_line(first_word(value).second));
  }
  return plans;
}

}  // namespace luoshu::journal
