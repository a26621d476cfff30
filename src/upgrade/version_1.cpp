#include "upgrade/version_1.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/random.hpp"
#include "base/words.hpp"
#include "journal/digest.hpp"
#include "plan/open.hpp"
#include "plan/terms.hpp"
#include "upgrade/latin.hpp"
#include "upgrade/search.hpp"

namespace luoshu::upgrade {
namespace {

using Records = std::map<std::uint64_t, Counts>;

// The terms' units one after another, each already times its weight over their common denominator.
class CounterSum final : public Counter {
 public:
  void add(std::unique_ptr<Counter> counter, Rational weight) {
    counters_.push_back(std::move(counter));
    weights_.push_back(std::move(weight));
  }

  Split prepare(Stages& stages) override {
    std::uint64_t digest = 0;
    Integer denominator = 1;
    for (std::size_t i = 0; i < counters_.size(); ++i) {
      const Split split = counters_[i]->prepare(stages);
      splits_.add(split);
      digest = combine(combine(digest, split.units), split.digest);
      weights_[i] *= split.reduction.scales[0];
      denominator = lcm(denominator, weights_[i].get_den());
    }
    for (Rational& weight : weights_) weight *= denominator;
    return {splits_.units(), {.scales = {ratio(1, denominator)}}, digest};
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const auto [term, own] = splits_.locate(unit);
    return {weights_[term].get_num() * counters_[term]->count(own, effort)[0]};
  }

 private:
  std::vector<std::unique_ptr<Counter>> counters_;
  std::vector<Rational> weights_;  // once prepared, whole
  Splits splits_;
};

// The digest leaves out part of what a unit means, so the smallest unit that is not 0 must come out the same too.
class Recounting final : public Counter {
 public:
  Recounting(std::unique_ptr<Counter> counter, Split split, const Records& recorded)
      : counter_(std::move(counter)), split_(std::move(split)) {
    const auto smallest = std::ranges::min_element(
        recorded, {}, [](const auto& record) { return std::pair(record.second[0] == 0, record.second[0]); });
    if (smallest != recorded.end()) record_ = *smallest;
  }

  Split prepare(Stages& stages) override {
    Split split = counter_->prepare(stages);
    Effort effort;
    if (split == split_ && record_ && counter_->count(record_->first, effort) != record_->second) {
      throw RunFailed(tell("unit-differs",
                           "unit {unit} of the journal does not come to what is recorded; it is left as it is",
                           record_->first));
    }
    return split;
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    return counter_->count(unit, effort);
  }

 private:
  std::unique_ptr<Counter> counter_;
  Split split_;
  std::optional<std::pair<std::uint64_t, Counts>> record_;
};

std::unique_ptr<Counter> open_method(const model::Puzzle& puzzle, UpTo up_to, const std::string& method) {
  if (auto counter = open_search(puzzle, method)) return counter;
  if (auto counter = open_latin(puzzle, method)) return counter;
  return plan::open_plan(puzzle, up_to, {method});  // the other methods have no settings, and still mean the same
}

std::unique_ptr<Counter> open_methods(const model::Puzzle& puzzle, UpTo up_to,
                                      const std::vector<std::string>& methods) {
  if (!analysis::is_by_group(up_to)) return open_method(puzzle, up_to, methods.at(0));
  Integer symmetries;
  const auto terms = plan::terms_by_group(puzzle, up_to, symmetries, analysis::Rules::as_written);
  if (methods.size() != terms.size())
    throw BadInput(tell("journal-methods-misfit", "the journal's methods do not match this puzzle's symmetries"));
  auto sum = std::make_unique<CounterSum>();
  for (std::size_t i = 0; i < terms.size(); ++i)
    sum->add(open_method(terms[i].of(puzzle), up_to, methods[i]), terms[i].weight);
  return sum;
}

// A double check must not take the same method for a second one.
std::string todays_name(std::string method) {
  for (const std::string_view renumbered : {"search", "plain", "graphs/", "graphs-relabelled/", "graphs-placements"}) {
    if (method.starts_with(renumbered) && method.find("classes") == std::string::npos) method.back() = '2';
  }
  return method;
}

}  // namespace

// Its lines are those of format 2, but for one `method` that joins the terms' names by "+", and a `multiplier` and a
// `divisor` in place of `scale`.
std::optional<OldJournal> open_version_1(std::string_view header) {
  if (!header.starts_with("luoshu journal 1\n")) return std::nullopt;
  std::map<std::string_view, std::string> values;
  for (const std::string_view line : split(header, "\n"))
    values[line.substr(0, line.find(' '))] = line.substr(line.find(' ') + 1);
  const auto units = journal::parse_number(values["units"]);
  const auto digest = journal::parse_number(values["split"], 16);
  const auto multiplier = journal::parse_count(values["multiplier"]);
  const Integer divisor = journal::parse_count(values["divisor"]).value_or(0);
  const auto names = split(values["method"], "+");
  if (!units || *units > INT64_MAX || !digest || !multiplier || divisor == 0 || names.empty()) return std::nullopt;

  const std::vector<std::string> methods(names.begin(), names.end());
  const Split recorded_split{*units, {.scales = {ratio(*multiplier, divisor)}}, *digest};
  OldJournal old{
      {.title = values["title"], .puzzle = values["puzzle"], .up_to = values["up-to"], .engine = values["engine"]}};
  old.header.splits.add(recorded_split);
  for (const std::string& method : methods) old.header.plans.push_back({todays_name(method)});
  old.is_of = [wanted = old.header.puzzle](const model::Puzzle& puzzle, UpTo up_to) {
    // That release let a theorem into the digest, unless an engine was named.
    model::Puzzle marked = puzzle;
    if (marked.clash.empty()) marked.clash = marked.theorem;
    return wanted == journal::puzzle_digest(puzzle, up_to) || wanted == journal::puzzle_digest(marked, up_to);
  };
  old.open = [=](const model::Puzzle& puzzle, UpTo up_to, const Records& recorded) {
    return std::make_unique<Recounting>(open_methods(puzzle, up_to, methods), recorded_split, recorded);
  };
  return old;
}

}  // namespace luoshu::upgrade
