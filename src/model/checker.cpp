#include "model/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <luoshu/error.hpp>

#include "base/stop.hpp"
#include "base/words.hpp"
#include "model/families.hpp"
#include "model/givens.hpp"

namespace luoshu::model {
namespace {

constexpr std::size_t kMostFaults = 24;
// An unknown total is taken to be what most of the first groups have, so that the odd one gets the blame.
constexpr int kVoters = 12;

Rational commonest(const std::vector<Rational>& totals) {
  if (totals.empty()) return 0;  // then no group is full, and none is compared with it
  return *std::ranges::max_element(totals, {},
                                   [&](const Rational& total) { return std::ranges::count(totals, total); });
}

class Checker {
 public:
  Checker(const Puzzle& puzzle, const Grid& grid) : puzzle_(puzzle), grid_(grid) {}

  Report run() {
    if (!puzzle_.clash.empty()) fault("givens", puzzle_.clash, {});
    const auto blank = std::ranges::find(grid_.cells, kBlank);
    partial_ = blank != grid_.cells.end();
    // Symbols have no sums and no order until they are known to be the puzzle's own.
    const bool symbolic = !grid_.notation.symbols.empty() || !puzzle_.domain.notation.symbols.empty();
    if (symbolic && !translate_symbols()) return std::move(report_);
    magic_holds_ = !puzzle_.magic_sum && !partial_ && magic_groups_agree();
    for (const Rule& rule : puzzle_.rules) std::visit([this](const auto& kind) { check(kind); }, rule);
    if (puzzle_.cases) check_range_of_sums();
    const bool rules_hold = report_.passed() && !puzzle_.rules.empty() && !partial_;
    check_values();
    if (rules_hold && !report_.passed()) remark_on_values();
    check_givens();
    if (partial_) note_blanks(static_cast<Cell>(blank - grid_.cells.begin()));
    return std::move(report_);
  }

 private:
  void fault(std::string rule, std::string message, Cells cells, std::string found = {}, std::string wanted = {}) {
    if (!full())
      report_.faults.push_back(
          {std::move(message), std::move(cells), std::move(rule), std::move(found), std::move(wanted)});
  }
  static std::string kind_of(const Groups& groups, int group, std::string_view what) {
    const std::string_view noun = groups.noun(group);
    return fmt::format("{} {}", noun.empty() ? "group" : noun.substr(0, noun.find_first_of(" ,")), what);
  }
  void wrong_total(const Groups& groups, int group, std::string_view what, const std::string& claim,
                   const Rational& found, const Rational& wanted) {
    fault(kind_of(groups, group, what), fmt::format("{}{}, not {}", groups.label(group), claim, shown(wanted)), cells_,
          shown(found), shown(wanted));
  }

  void note_blanks(Cell first) {
    const std::size_t others = std::ranges::count(grid_.cells, kBlank) - 1;
    if (report_.passed() && !puzzle_.rules.empty()) report_.remark = "no rule is broken so far";
    fault("blanks",
          puzzle_.shape.name(first) + " is blank" +
              (others > 0 ? ", as " + std::string(others == 1 ? "is " : "are ") + counted(others, "other cell") : ""),
          {});
  }
  [[nodiscard]] bool has_blank() const {
    return partial_ && std::ranges::any_of(cells_, [&](Cell cell) { return at(cell) == kBlank; });
  }
  [[nodiscard]] bool full() const { return report_.faults.size() == kMostFaults; }
  [[nodiscard]] Value at(Cell cell) const { return translated_.empty() ? grid_.cells[cell] : translated_[cell]; }
  [[nodiscard]] const Notation& notation() const {
    return translated_.empty() ? grid_.notation : puzzle_.domain.notation;
  }
  [[nodiscard]] std::string shown(Cell cell) const { return grid_.notation.spell(grid_.cells[cell]); }
  [[nodiscard]] std::string shown(const Rational& number) const { return luoshu::spell(number, notation().decimals); }

  void stranger(Cell cell) {
    fault("values",
          fmt::format("{} holds {}, which is not among the values {}", puzzle_.shape.name(cell), shown(cell),
                      puzzle_.domain.describe()),
          {cell});
  }

  bool translate_symbols() {
    const Translator translated(puzzle_.domain.notation);
    for (Cell cell = 0; cell < puzzle_.cells() && !full(); ++cell) {
      const auto value = grid_.cells[cell] == kBlank ? kBlank : translated(grid_.cells[cell], grid_.notation);
      if (value != kBlank && (!value || !puzzle_.domain.contains(*value))) stranger(cell);
      translated_.push_back(value.value_or(0));
    }
    return report_.passed();
  }

  // Most grids are checked in far less time than a poll takes.
  static void poll_now_and_then(int step, int every) {
    if (step % every == every - 1) poll_for_stop();
  }

  // Of the groups that are full.
  void each(const Groups& groups, const auto& look) {
    for (int group = 0; group < groups.size && !full(); ++group) {
      poll_now_and_then(group, 64);
      groups.fill(group, cells_);
      if (!has_blank()) look(group);
    }
  }

  // Of every group, with the cells that are filled.
  void each_as_filled(const Groups& groups, const auto& look) {
    for (int group = 0; group < groups.size && !full(); ++group) {
      poll_now_and_then(group, 64);
      groups.fill(group, cells_);
      if (partial_) std::erase_if(cells_, [&](Cell cell) { return at(cell) == kBlank; });
      look(group);
    }
  }

  [[nodiscard]] Wide plain_sum() const {
    Wide sum = 0;
    for (const Cell cell : cells_) sum += at(cell);
    return sum;
  }

  [[nodiscard]] Rational sum_of_powers(int exponent) const {
    if (exponent == 1) return ratio(to_integer(plain_sum()), notation().denominator);
    Integer sum = 0;
    for (const Cell cell : cells_) sum += power(at(cell), exponent);
    return ratio(sum, power(notation().denominator, exponent));
  }

  [[nodiscard]] Rational product() const {
    Rational product = 1;
    for (const Cell cell : cells_) product *= ratio(at(cell), notation().denominator);
    return product;
  }

  Rational usual_total(const Groups& groups, const auto& total) {
    std::vector<Rational> totals;
    for (int group = 0; group < groups.size && std::ssize(totals) < kVoters; ++group) {
      groups.fill(group, cells_);
      if (!has_blank()) totals.push_back(total());
    }
    return commonest(totals);
  }

  void each_magic_group(int most_of_a_rule, const auto& look) {
    for (const Rule& rule : puzzle_.rules) {
      const auto* sum = std::get_if<Sum>(&rule);
      for (int group = 0; sum != nullptr && sum->magic && group < std::min(sum->groups.size, most_of_a_rule); ++group) {
        poll_now_and_then(group, 64);
        sum->groups.fill(group, cells_);
        if (!has_blank()) look(*sum);
      }
    }
  }

  // Nearly every grid passes, so first try without rationals: does each group imply the same magic sum?
  bool magic_groups_agree() {
    bool agree = true;
    Wide first_above = 0;
    Wide first_below = 0;
    each_magic_group(INT_MAX, [&](const Sum& rule) {
      const Wide above = plain_sum() * std::max(rule.per_cells, 1);
      const Wide below = rule.per_cells == 0 ? 1 : std::ssize(cells_);
      if (first_below == 0) std::tie(first_above, first_below) = std::pair(above, below);
      agree &= above * first_below == first_above * below;
    });
    return agree;
  }

  // What the full groups would make the magic sum.
  std::vector<Rational> sums_shown() {
    std::vector<Rational> sums;
    each_magic_group(partial_ ? INT_MAX : kVoters,
                     [&](const Sum& rule) { sums.emplace_back(sum_of_powers(1) / share_of(rule, cells_.size())); });
    return sums;
  }

  // Where the values decide the sum, it is that. But a grid whose total shows that it has other values gets its own.
  Rational magic_sum() {
    if (puzzle_.magic_sum) return *puzzle_.magic_sum;
    const std::vector<Rational> sums = sums_shown();
    const auto usual = magic_holds_ ? std::nullopt : usual_magic_sum(puzzle_);
    if (usual && (partial_ || std::ranges::count(sums, *usual) > 0 || has_the_values_total())) return *usual;
    return commonest(sums);
  }

  [[nodiscard]] bool has_the_values_total() const {
    const Domain& domain = puzzle_.domain;
    Wide total = 0;
    Wide wanted = 0;
    for (Cell cell = 0; cell < puzzle_.cells(); ++cell) total += at(cell);
    for (std::int64_t i = 0; i < domain.size(); ++i) wanted += Wide{domain[i]} * domain.copies(i);
    return ratio(total, notation().denominator) == ratio(wanted, domain.notation.denominator);
  }

  void check_range_of_sums() {
    if (sums_shown().empty() && !usual_magic_sum(puzzle_)) return;
    const Rational sum = magic_sum();
    if (std::ranges::none_of(*puzzle_.cases, [&](const Case& each) { return each.sum == sum; }))
      fault("magic sum", fmt::format("the magic sum is {}, which is outside the range asked for", shown(sum)), {});
  }

  void check(const Sum& rule) {
    if (rule.magic && magic_holds_) return;
    const auto total = [&] { return sum_of_powers(rule.power); };
    Rational shared;
    if (rule.totals.empty()) shared = rule.magic ? magic_sum() : usual_total(rule.groups, total);
    each(rule.groups, [&](int group) {
      const Rational* stated = stated_total(rule.totals, group);
      const Rational wanted = stated != nullptr ? *stated : shared * share_of(rule, cells_.size());
      if (total() == wanted) return;
      const std::string of = rule.power == 1 ? "" : fmt::format(", with each value to the power {},", rule.power);
      wrong_total(rule.groups, group, "sums", of + " sums to " + shown(total()), total(), wanted);
    });
    if (partial_ && rule.power == 1) check_reach(rule);
  }

  // A line with blanks is wrong if even the least or the greatest value in each would miss its sum.
  void check_reach(const Sum& rule) {
    const Domain& domain = puzzle_.domain;
    const auto least = domain.finite() ? domain[0] : domain.floor();
    std::optional<Rational> lowest = puzzle_.magic_sum ? puzzle_.magic_sum : usual_magic_sum(puzzle_);
    std::optional<Rational> highest = lowest;
    if (!lowest && puzzle_.cases)
      std::tie(lowest, highest) = std::pair(puzzle_.cases->front().sum, puzzle_.cases->back().sum);
    if (!least || (rule.totals.empty() && !(rule.magic && lowest))) return;
    each_as_filled(rule.groups, [&](int group) {
      const std::size_t size = rule.groups[group].size();
      const int blanks = static_cast<int>(size - cells_.size());
      const auto wanted = [&](const std::optional<Rational>& magic) -> Rational {
        return rule.totals.empty() ? *magic * share_of(rule, size) : *stated_total(rule.totals, group);
      };
      const Rational sum = sum_of_powers(1);
      const auto filled_with = [&](Value value) -> Rational {
        return sum + (ratio(value, domain.notation.denominator) * blanks);
      };
      const bool over = filled_with(*least) > wanted(highest);
      if (blanks == 0 || !(over || (domain.finite() && filled_with(domain[domain.size() - 1]) < wanted(lowest))))
        return;
      const std::string missed = shown(wanted(over ? highest : lowest));
      fault(kind_of(rule.groups, group, "sums"),
            fmt::format("{} sums to {} so far, and once it is full to {} {}, not {}", rule.groups.label(group),
                        shown(sum), over ? "at least" : "at most",
                        shown(filled_with(over ? *least : domain[domain.size() - 1])), missed),
            cells_, shown(sum), missed);
    });
  }

  void check(const WeightedSum& rule) {
    const auto reduced = [&](const Rational& sum) -> Rational { return rule.reduced(sum); };
    const auto total = [&] {
      Rational sum = 0;
      for (std::size_t i = 0; i < cells_.size(); ++i)
        sum += rule.coefficient(i) * ratio(power(at(cells_[i]), rule.power), power(notation().denominator, rule.power));
      return reduced(sum);
    };
    const Rational shared = usual_total(rule.groups, total);
    each(rule.groups, [&](int group) {
      const Rational* stated = stated_total(rule.totals, group);
      const Rational wanted = stated != nullptr ? reduced(*stated) : shared;
      if (total() == wanted) return;
      wrong_total(rule.groups, group, "sums",
                  fmt::format("{}{} sums to {}{}", rule.power == 1 ? "" : fmt::format(" to the power {}", rule.power),
                              rule.coefficients.empty() ? "" : ", with its coefficients,", shown(total()),
                              rule.modulus == 0 ? "" : " modulo " + rule.modulus.get_str()),
                  total(), wanted);
    });
  }

  void check(const DistinctPairs& rule) {
    std::map<std::pair<Value, Value>, int> first_with;
    each(rule.groups, [&](int group) {
      const int first = first_with.emplace(std::pair(at(cells_[0]), at(cells_[1])), group).first->second;
      if (first == group) return;
      fault("pairs",
            fmt::format("the pair {} {} occurs twice: in {} and in {}", shown(cells_[0]), shown(cells_[1]),
                        rule.groups.label(first), rule.groups.label(group)),
            {rule.groups[first][0], rule.groups[first][1], cells_[0], cells_[1]});
    });
  }

  void check(const Product& rule) {
    const Rational shared = usual_total(rule.groups, [&] { return product(); });
    each(rule.groups, [&](int group) {
      const Rational* stated = stated_total(rule.totals, group);
      const Rational& wanted = stated != nullptr ? *stated : shared;
      if (product() != wanted)
        wrong_total(rule.groups, group, "products", " multiplies to " + shown(product()), product(), wanted);
    });
  }

  void check(const DifferentSums& rule) {
    std::map<Wide, int> first_with;
    each(rule.groups, [&](int group) {
      const int first = first_with.emplace(plain_sum(), group).first->second;
      if (first != group)
        fault("different sums",
              fmt::format("{} and {} both sum to {}", rule.groups.label(first), rule.groups.label(group),
                          shown(sum_of_powers(1))),
              cells_);
    });
  }

  void check(const Distinct& rule) {
    each_as_filled(rule.groups, [&](int group) {
      values_.clear();
      for (const Cell cell : cells_) values_.push_back(at(cell));
      std::ranges::sort(values_);
      const auto twice = std::ranges::adjacent_find(values_);
      if (twice != values_.end())
        fault(kind_of(rule.groups, group, "repeats"),
              fmt::format("{} holds {} more than once", rule.groups.label(group), notation().spell(*twice)), cells_);
    });
  }

  void check(const Increasing& rule) {
    each_as_filled(rule.groups, [&](int group) {
      const auto fall = std::ranges::adjacent_find(cells_, [&](Cell a, Cell b) { return at(a) >= at(b); });
      if (fall != cells_.end())
        fault("order",
              fmt::format("{} does not rise from {} to {}", rule.groups.label(group), shown(fall[0]), shown(fall[1])),
              cells_);
    });
  }

  void check(const Equal& rule) {
    each(rule.groups, [&](int group) {
      const auto change = std::ranges::adjacent_find(cells_, [&](Cell a, Cell b) { return at(a) != at(b); });
      if (change != cells_.end())
        fault("equal cells",
              fmt::format("{} should be equal, but holds {} and {}", rule.groups.label(group), shown(change[0]),
                          shown(change[1])),
              cells_);
    });
  }

  [[nodiscard]] bool in_unbounded_domain(Value value) const {
    if (puzzle_.domain.kind() == Domain::Kind::rationals) return true;
    return value % notation().denominator == 0 && value >= puzzle_.domain.floor().value_or(value);
  }

  void check_values() {
    const Domain& domain = puzzle_.domain;
    const bool same_notation = notation().denominator == domain.notation.denominator;
    // One bit a value keeps a square of order 5000 in the cache; a map takes the other cases.
    const bool by_bits = domain.finite() && domain.all_different() && domain.size() / 64 <= puzzle_.cells();
    std::vector<bool> seen(by_bits ? domain.size() : 0);
    std::map<Value, int> uses;
    const bool consecutive = domain.evenly_spaced() && domain.step() == 1;
    const Value least = domain[0];
    const Value greatest = domain[domain.size() - 1];
    for (Cell cell = 0; cell < puzzle_.cells() && !full(); ++cell) {
      poll_now_and_then(cell, 1 << 16);
      if (partial_ && at(cell) == kBlank) continue;
      std::optional<std::int64_t> index;
      if (domain.finite()) {
        const auto value = same_notation ? at(cell) : translate(at(cell), notation(), domain.notation);
        // Consecutive values, by far the commonest, need no search.
        if (value && consecutive && *value >= least && *value <= greatest) index = *value - least;
        if (value && !consecutive) index = domain.index_of(*value);
      } else if (in_unbounded_domain(at(cell))) {
        index = 0;
      }
      if (!index) stranger(cell);
      if (!index || domain.repeats) continue;
      const int allowed = domain.copies(*index);
      if (by_bits ? seen[*index] : ++uses[at(cell)] > allowed) {
        fault("values",
              fmt::format("{} is used more than {}, again at {}", shown(cell),
                          allowed == 1 ? "once" : counted(allowed, "time"), puzzle_.shape.name(cell)),
              {cell});
      }
      if (by_bits) seen[*index] = true;
    }
  }

  void remark_on_values() {
    const auto is_magic = [](const Rule& rule) {
      return std::holds_alternative<Sum>(rule) && std::get<Sum>(rule).magic;
    };
    const bool magic = std::ranges::any_of(puzzle_.rules, is_magic);
    report_.remark =
        fmt::format("{}; if these values are meant, say so with --values{}",
                    magic ? "its lines agree, with the sum " + shown(magic_sum()) : "every other rule holds",
                    puzzle_.domain.repeats ? "" : " (and --repeats, to use one again)");
    report_.faults.resize(1);
  }

  void check_givens() {
    for (const auto& [cell, value] : puzzle_.givens) {
      if (at(cell) == kBlank) continue;
      if ((translated_.empty() ? translate(at(cell), notation(), puzzle_.domain.notation) : at(cell)) != value) {
        fault("givens", fmt::format("{} holds {}, not {}", puzzle_.shape.name(cell), shown(cell), puzzle_.spell(value)),
              {cell});
      }
    }
  }

  const Puzzle& puzzle_;
  const Grid& grid_;
  std::vector<Value> translated_;  // in the puzzle's notation, where there are symbols
  Report report_;
  Cells cells_;  // the group in hand
  std::vector<Value> values_;
  bool partial_ = false;
  bool magic_holds_ = false;
};

}  // namespace

Report check(const Puzzle& puzzle, const Grid& grid) { return Checker(puzzle, grid).run(); }

void certify(const Puzzle& puzzle, const Grid& grid) {
  const Report report = check(puzzle, grid);
  if (!report.passed())
    throw RunFailed("the checker rejects the grid that was found, which is a bug: " + report.faults[0].message);
}

}  // namespace luoshu::model
