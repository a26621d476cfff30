#include "reason/combinations.hpp"

#include <algorithm>
#include <numeric>

namespace luoshu::reason {
namespace {

constexpr int kMostBlanksLeft = 3;

Wide total_of_values(const Structure& rules) {
  return std::accumulate(rules.values.begin(), rules.values.end(), Wide{0});
}

class ShortCombinations {
 public:
  using Take = std::function<bool(const Combination&, const Line&)>;

  ShortCombinations(const Structure& rules, const Progress& progress, const Take& take)
      : rules_(rules), progress_(progress), take_(take), weights_(rules.cells()) {}

  // Two lines that cross have the same total in their other cells.
  bool find_among_pairs() {
    constexpr int kMostLinesPaired = 400;
    const std::vector<int> sums = open_sums();
    if (std::ssize(sums) > kMostLinesPaired) return false;
    return std::ranges::any_of(sums, [&](int first) {
      return std::ranges::any_of(sums, [&](int second) {
        const Line& a = rules_.lines[first];
        const Line& b = rules_.lines[second];
        const auto shared = std::ranges::count_if(a.cells, [&](Cell cell) {
          return progress_.is_blank(cell) && std::ranges::count(rules_.lines_at[cell], second) > 0;
        });
        const bool totals_cancel = progress_.knows_total(a) ? progress_.knows_total(b) && shared > 0
                                                            : a.common == b.common && a.share == b.share;
        return first < second && totals_cancel &&
               progress_.blanks[first] + progress_.blanks[second] - (2 * shared) <= kMostBlanksLeft &&
               offer({{{first, 1}, {second, -1}}});
      });
    });
  }

  // The sides of a triangle hold every value, and its corners once more.
  bool find_from_all_values() {
    if (rules_.groups.empty() || !rules_.groups.back().holds_every_value) return false;
    Combination all{{}, {{static_cast<int>(rules_.groups.size()) - 1, -1}}};
    for (int line = 0; line < std::ssize(rules_.lines); ++line) {
      if (rules_.lines[line].is_plain_sum() && progress_.knows_total(rules_.lines[line]))
        all.lines.emplace_back(line, 1);
    }
    return offer(all);
  }

  // A box, or a few rows or columns side by side, less the cages within them.
  bool find_in_bands() {
    constexpr int kWidestBand = 3;
    cage_at_.assign(rules_.cells(), -1);
    for (const int line : open_sums()) {
      const Line& cage = rules_.lines[line];
      if (!cage.is_plain_sum() || cage.common >= 0 ||
          std::ranges::any_of(cage.cells, [&](Cell cell) { return cage_at_[cell] >= 0; }))
        continue;
      for (const Cell cell : cage.cells) cage_at_[cell] = line;
    }
    if (std::ranges::max(cage_at_) < 0) return false;
    for (int width = 1; width <= kWidestBand; ++width) {
      for (int first = 0; first + width <= std::ssize(rules_.groups); ++first) {
        const Group& start = rules_.groups[first];
        const bool in_line = start.role == model::Groups::Role::row || start.role == model::Groups::Role::column;
        if (start.holds_every_value &&
            (width == 1 || (in_line && rules_.groups[first + width - 1].role == start.role)) &&
            find_in_band(first, width))
          return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] std::vector<int> open_sums() const {
    std::vector<int> sums;
    for (int line = 0; line < std::ssize(rules_.lines); ++line) {
      if (rules_.lines[line].kind == Line::Kind::sum && progress_.blanks[line] > 0) sums.push_back(line);
    }
    return sums;
  }

  // First with only the cages that lie within the band, and then also with those that stick out of it.
  bool find_in_band(int first, int width) {
    inside_.assign(rules_.lines.size(), 0);
    int uncaged = 0;
    for (int group = first; group < first + width; ++group) {
      for (const Cell cell : rules_.groups[group].cells) {
        if (progress_.is_blank(cell)) ++(cage_at_[cell] < 0 ? uncaged : inside_[cage_at_[cell]]);
      }
    }
    std::array left{uncaged, uncaged};
    for (std::size_t line = 0; line < inside_.size(); ++line) {
      if (inside_[line] == 0 || inside_[line] == progress_.blanks[line]) continue;
      left[0] += inside_[line];
      left[1] += progress_.blanks[line] - inside_[line];
    }
    for (const int sticking_out : {0, 1}) {
      if (left[sticking_out] == 0 || left[sticking_out] > kMostBlanksLeft) continue;
      // The side with the blanks that are left comes first, so that their sum is positive.
      const Value sign = sticking_out == 1 && uncaged == 0 ? -1 : 1;
      Combination band;
      for (int group = first; group < first + width; ++group) band.groups.emplace_back(group, sign);
      for (int line = 0; line < std::ssize(inside_); ++line) {
        if (inside_[line] > 0 && (sticking_out == 1 || inside_[line] == progress_.blanks[line]))
          band.lines.emplace_back(line, -sign);
      }
      if (!band.lines.empty() && offer(band)) return true;
    }
    return false;
  }

  bool offer(const Combination& combination) {
    Line sum;
    const auto add_blank = [&](Cell cell, Value weight) {
      if (weights_[cell] == 0) sum.cells.push_back(cell);
      weights_[cell] += weight;
    };
    for (const auto& [index, multiple] : combination.lines) {
      const Line& line = rules_.lines[index];
      sum.total += multiple * progress_.rest_of(line);
      for (std::size_t place = 0; place < line.cells.size(); ++place) {
        if (progress_.is_blank(line.cells[place])) add_blank(line.cells[place], multiple * line.weights[place]);
      }
    }
    for (const auto& [index, multiple] : combination.groups) {
      sum.total += multiple * total_of_values(rules_);
      for (const Cell cell : rules_.groups[index].cells) {
        if (progress_.is_blank(cell)) add_blank(cell, multiple);
        if (!progress_.is_blank(cell)) sum.total -= Wide{multiple} * progress_.values[cell];
      }
    }
    std::erase_if(sum.cells, [&](Cell cell) {
      if (weights_[cell] != 0) sum.weights.push_back(weights_[cell]);
      return std::exchange(weights_[cell], 0) == 0;
    });
    return !sum.cells.empty() && std::ssize(sum.cells) <= kMostBlanksLeft && take_(combination, sum);
  }

  const Structure& rules_;
  const Progress& progress_;
  const Take& take_;
  std::vector<Value> weights_;  // by cell; all 0 between offers
  std::vector<int> cage_at_;    // by cell
  std::vector<int> inside_;     // by line: its blanks within the band
};

}  // namespace

ExactSum sum_of(const Combination& combination, const Structure& rules, const Progress& progress) {
  ExactSum sum;
  const auto add_total = [&](Value multiple, Wide total) {
    (multiple > 0 ? sum.added : sum.taken) +=
        ratio(to_integer(total) * to_integer(std::abs(multiple)), rules.notation.denominator);
  };
  for (const auto& [index, multiple] : combination.lines) {
    const Line& line = rules.lines[index];
    for (std::size_t place = 0; place < line.cells.size(); ++place)
      sum.coefficients[line.cells[place]] += to_integer(Wide{multiple} * line.weights[place]);
    if (!progress.knows_total(line))
      sum.coefficients[rules.cells() + line.common] -= to_integer(Wide{multiple} * line.share);
    add_total(multiple, line.total + (line.common < 0 ? 0 : line.share * progress.totals[line.common].value_or(0)));
  }
  for (const auto& [index, multiple] : combination.groups) {
    for (const Cell cell : rules.groups[index].cells) sum.coefficients[cell] += to_integer(multiple);
    add_total(multiple, total_of_values(rules));
  }
  std::erase_if(sum.coefficients, [](const auto& term) { return term.second == 0; });
  return sum;
}

bool find_short_combination(const Structure& rules, const Progress& progress, const ShortCombinations::Take& take) {
  if (rules.lines.empty()) return false;
  ShortCombinations finder(rules, progress, take);
  return rules.lines_have_sums ? finder.find_among_pairs() || finder.find_from_all_values() : finder.find_in_bands();
}

}  // namespace luoshu::reason
