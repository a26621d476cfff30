#include "reason/deduction.hpp"

#include <algorithm>

#include "base/stop.hpp"
#include "model/families.hpp"
#include "model/magic_sum.hpp"
#include "reason/pencil_marks.hpp"

namespace luoshu::reason {
namespace {

using model::Cell;
using Technique = Deduction::Technique;

template <class Kind>
bool is(const Line& line) {
  return std::holds_alternative<Kind>(*line.rule);
}

}  // namespace

Reasoner::Reasoner(const analysis::Problem& problem) : problem_(problem), lines_at_(problem.cells()) {
  for (int index = 0; index < std::ssize(problem.puzzle.rules); ++index) add_lines(index);
  for (int i = 0; i < std::ssize(lines_); ++i) {
    for (const Cell cell : lines_[i].cells) lines_at_[cell].push_back(i);
  }
}

void Reasoner::add_lines(int index) {
  const model::Puzzle& puzzle = problem_.puzzle;
  const model::Rule& rule = puzzle.rules[index];
  const auto* sum = std::get_if<model::Sum>(&rule);
  const auto* weighted = std::get_if<model::WeightedSum>(&rule);
  const auto* product = std::get_if<model::Product>(&rule);
  const bool linear =
      (sum != nullptr && sum->power == 1) || (weighted != nullptr && weighted->power == 1 && weighted->modulus == 0);
  const bool shared = (sum != nullptr && sum->totals.empty()) || (weighted != nullptr && weighted->totals.empty()) ||
                      (product != nullptr && product->totals.empty());
  int family = shared ? families_++ : 0;
  if (sum != nullptr && sum->magic) family = puzzle.magic_sum || usual_magic_sum(puzzle) ? 0 : 1;
  for (int group = 0; group < groups_of(rule).size; ++group) {
    Line& line = lines_.emplace_back(Line{&rule, group, groups_of(rule)[group], family});
    for (std::size_t place = 0; linear && place < line.cells.size(); ++place)
      line.weights.push_back(weighted != nullptr ? scale(weighted->coefficient(place), weighted->denominator()).value()
                                                 : 1);
  }
}

class Reasoner::Progress {
 public:
  Progress(const Reasoner& rules, const model::Solution& answer, std::vector<bool> given,
           std::vector<Deduction>* record)
      : rules_(rules),
        problem_(rules.problem_),
        answer_(answer),
        known_(std::move(given)),
        record_(record),
        told_(rules.families_),
        blanks_(rules.lines_.size()) {
    told_[0] = true;
    for (Cell cell = 0; cell < problem_.cells(); ++cell) {
      if (known_[cell]) continue;
      ++open_;
      for (const int line : rules_.lines_at_[cell]) ++blanks_[line];
    }
  }

  [[nodiscard]] bool done() const { return open_ == 0; }

  // Each of these three is false if it got nowhere.
  bool take_lines() {
    bool moved = false;
    for (std::size_t i = 0; i < blanks_.size() && !done(); ++i) {
      const Line& line = rules_.lines_[i];
      if (blanks_[i] == 0 && !told_[line.family]) {
        told_[line.family] = moved = true;
        note({Technique::sum_from_line, &line});
      }
      if (blanks_[i] != 1 || !told_[line.family]) continue;
      const std::size_t place =
          std::ranges::find_if(line.cells, [&](Cell cell) { return !known_[cell]; }) - line.cells.begin();
      if (settles(line, place)) moved = fill({Technique::last_in_line, &line, line.cells[place]});
    }
    return moved;
  }

  bool take_candidates() {
    if (!PencilMarks::suit(problem_)) return false;
    if (!candidates_) candidates_.emplace(problem_, rules_.lines_, rules_.lines_at_, answer_, known_);
    return fill_lone_values() || fill_lone_places() || narrow();
  }

  bool guess() {
    Cell best = -1;
    std::size_t fewest = SIZE_MAX;
    for (Cell cell = 0; cell < problem_.cells(); ++cell) {
      if (known_[cell]) continue;
      std::size_t choices = candidates_ ? candidates_->values(cell).size() : SIZE_MAX - 1;
      for (const int line : candidates_ ? std::span<const int>() : rules_.lines_at_[cell])
        choices = std::min<std::size_t>(choices, blanks_[line]);
      if (choices < fewest) std::tie(best, fewest) = std::pair(cell, choices);
    }
    return fill({Technique::guess, nullptr, best, candidates_ ? candidates_->values(best) : std::vector<Value>{}});
  }

 private:
  void note(Deduction deduction) {
    if (record_ != nullptr) record_->push_back(std::move(deduction));
  }

  bool fill(Deduction deduction) {
    known_[deduction.cell] = true;
    --open_;
    for (const int line : rules_.lines_at_[deduction.cell]) --blanks_[line];
    if (candidates_) candidates_->place(deduction.cell);
    note(std::move(deduction));
    return true;
  }

  [[nodiscard]] bool holds_every_value(const Line& line) const {
    return is<model::Distinct>(line) && problem_.domain().finite() &&
           std::ssize(line.cells) == problem_.domain().size();
  }

  [[nodiscard]] bool settles(const Line& line, std::size_t place) const {
    if (!line.weights.empty()) return line.weights[place] != 0;
    if (is<model::Product>(line))
      return std::ranges::none_of(line.cells, [&](Cell cell) { return known_[cell] && answer_[cell] == 0; });
    return holds_every_value(line) || (is<model::Equal>(line) && line.cells.size() > 1);
  }

  bool fill_lone_values() {
    bool moved = false;
    for (Cell cell = 0; cell < problem_.cells() && !(moved && record_ != nullptr); ++cell) {
      if (!known_[cell] && candidates_->has_one(cell)) moved = fill({Technique::only_value, nullptr, cell});
    }
    return moved;
  }

  bool fill_lone_places() {
    const auto fill_in = [&](const Line* line, const model::Cells& cells) {
      const Cell cell = candidates_->lone_place(cells);
      return cell >= 0 && fill({Technique::only_place, line, cell});
    };
    bool moved = false;
    for (std::size_t i = 0; i < blanks_.size() && !(moved && record_ != nullptr); ++i) {
      const Line& line = rules_.lines_[i];
      moved |= blanks_[i] > 0 && holds_every_value(line) && fill_in(&line, line.cells);
    }
    return moved || (problem_.uses_every_value() && fill_in(nullptr, candidates_->every_cell()));
  }

  // A person tries the lines with fewest blanks first.
  bool narrow() {
    std::vector<int> order;
    for (int i = 0; i < std::ssize(blanks_); ++i) {
      if (blanks_[i] > 0 && told_[rules_.lines_[i].family] && !is<model::Distinct>(rules_.lines_[i]))
        order.push_back(i);
    }
    std::ranges::stable_sort(order, {}, [&](int i) { return blanks_[i]; });
    bool moved = false;
    for (const int i : order) {
      std::vector<Deduction> found;
      for (const Cell cell : candidates_->narrow(rules_.lines_[i])) {
        moved = true;
        if (record_ != nullptr)
          found.push_back({Technique::narrowing, &rules_.lines_[i], cell, candidates_->values(cell)});
      }
      for (const Deduction& deduction : found) {
        if (deduction.fills()) fill(deduction);
        if (!deduction.fills()) note(deduction);
      }
      if (moved && record_ != nullptr) break;
    }
    return moved;
  }

  const Reasoner& rules_;
  const analysis::Problem& problem_;
  const model::Solution& answer_;
  std::vector<bool> known_;
  std::vector<Deduction>* record_;
  std::vector<bool> told_;   // by family
  std::vector<int> blanks_;  // by line
  int open_ = 0;
  std::optional<PencilMarks> candidates_;
};

std::vector<Deduction> Reasoner::deduce(const model::Solution& answer, std::vector<bool> given) const {
  std::vector<Deduction> all;
  for (Progress progress(*this, answer, std::move(given), &all); !progress.done(); poll_for_stop()) {
    if (!progress.take_lines() && !progress.take_candidates()) progress.guess();
  }
  return all;
}

std::optional<Difficulty> Reasoner::grade(const model::Solution& answer, std::vector<bool> given,
                                          Difficulty most) const {
  Difficulty needed = Difficulty::easy;
  for (Progress progress(*this, answer, std::move(given), nullptr); !progress.done();) {
    if (progress.take_lines()) continue;
    if (most == Difficulty::easy || !progress.take_candidates()) return std::nullopt;
    needed = Difficulty::medium;
  }
  return needed;
}

}  // namespace luoshu::reason
