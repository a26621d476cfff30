#include "engines/lines/lines.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <set>
#include <utility>

#include "engines/lines/arrange.hpp"

namespace luoshu::engines::lines {
namespace {

constexpr model::Size kSize{kOrder, kOrder};

std::set<Cells> as_set(const model::Groups& groups) {
  std::set<Cells> all;
  for (int i = 0; i < groups.size; ++i) all.insert(groups[i]);
  return all;
}

// Whether the equations are those of the rows, the columns, and if wanted the diagonals, with one total.
bool sums_are(const Problem& problem, bool diagonals) {
  std::set<Cells> summed;
  for (const analysis::Equation& equation : problem.equations) {
    if (equation.terms.size() == kValues && equation.rule < 0 && equation.total == kOrder * problem.equations[0].total)
      continue;
    if (equation.rule < 0 || equation.total != problem.equations[0].total) return false;
    Cells cells;
    for (const analysis::Term& term : equation.terms) cells.push_back(term.cell);
    std::ranges::sort(cells);
    summed.insert(cells);
  }
  std::vector wanted{model::rows_of(kSize), model::columns_of(kSize)};
  if (diagonals) wanted.push_back(model::diagonals_of(kOrder));
  return summed == as_set(model::joined(wanted));
}

void add_lines(const std::array<Wide, kValues>& offsets, int from, Line line, Wide missing, Lines& lines) {
  if (std::popcount(line) == kOrder) {
    if (missing == 0) lines.push_back(line);
    return;
  }
  for (int rank = from; rank < kValues && offsets[rank] <= missing; ++rank)
    add_lines(offsets, rank + 1, line | (Line{1} << rank), missing - offsets[rank], lines);
}

Lines lines_of(const Problem& problem) {
  Lines lines;
  if (!problem.contradiction.empty()) return lines;
  std::array<Wide, kValues> offsets{};
  for (int rank = 0; rank < kValues; ++rank) offsets[rank] = problem.offset(problem.domain()[rank]);
  add_lines(offsets, 0, 0, problem.equations[0].total, lines);
  std::ranges::sort(lines);
  return lines;
}

Square values_of(const Problem& problem) {
  Square values{};
  for (int rank = 0; rank < kValues; ++rank) values[rank] = problem.domain()[rank];
  return values;
}

Ranks givens_of(const Problem& problem) {
  Ranks givens;
  givens.fill(-1);
  for (const auto& [cell, value] : problem.puzzle.givens)
    givens[cell] = static_cast<std::int8_t>(problem.domain().lower_bound(value));
  return givens;
}

Lines filtered(const Lines& lines, const auto& keep) {
  Lines kept(lines.size() + 1);
  std::size_t size = 0;
  for (const Line line : lines) {
    kept[size] = line;
    size += keep(line) ? 1 : 0;
  }
  kept.resize(size);
  return kept;
}

bool meet_once(Line a, Line b) {
  const Line shared = a & b;
  return (static_cast<int>(shared != 0) & static_cast<int>((shared & (shared - 1)) == 0)) != 0;
}

// A unit is a choice of the row with the pivot, and of the row with the least value that is left.
//
// Journals number this rule, the halving included, as "lines/1". Whatever moves a square to another unit needs another
// number: the digest covers the units' rows, but not which frames stand for their images.
class LineSearch final : public Selector, public Lister {
 public:
  LineSearch(SharedProblem problem, const Lines& lines, const Ranks& givens,
             const std::vector<analysis::CellPair>& less, Settings settings)
      : problem_(std::move(problem)),
        settings_(settings),
        diagonals_(sums_are(*problem_, true)),
        suits_slicing_(settings.sliced && diagonals_ && problem_->domain().evenly_spaced()),
        sliced_(suits_slicing_ ? sliced_search(settings.vectors) : nullptr),
        arranger_(values_of(*problem_), givens, diagonals_, less) {
    const auto is_column = [&](Line line) { return !settings.prune || arranger_.can_be_column(line); };
    rows_ = filtered(lines, [&](Line line) { return !settings.prune || arranger_.can_be_row(line); });
    const Lines columns = filtered(lines, is_column);
    const auto closed = [](const Lines& set) {
      return std::ranges::all_of(set, [&](Line line) { return std::ranges::binary_search(set, complement(line)); });
    };
    // Each frame's images are tested against the givens, so it is enough that the pruning is symmetric.
    transposes_ = settings.halve && rows_ == columns;
    complements_ = settings.halve && closed(lines) && closed(rows_) && closed(columns);
    for (const Line line : lines) {
      const bool column = is_column(line);
      const bool diagonal = diagonals_ && (arranger_.can_be_diagonal(line) ||
                                           (complements_ && arranger_.can_be_diagonal(complement(line))));
      if (column || diagonal)
        crossers_.push_back(line | (column ? 0 : Line{1} << kNoColumn) | (diagonal ? 0 : Line{1} << kNoDiagonal));
    }
    for (const Line first : rows_) {
      if (has_pivot(first) && key(first) == first) add_units(first);
    }
  }

  // From the rows that a sample of the units leaves.
  [[nodiscard]] double forecast() const override {
    constexpr std::size_t kSample = 24;
    double splits = 0;
    for (std::size_t i = 0; i < kSample && !units_.empty(); ++i) {
      const Task sample = task(i * units_.size() / kSample);
      const Line left = kAllValues ^ sample.rows[0] ^ sample.rows[1];
      for (const Line third : sample.other_rows) {
        if ((third & left & -left) != 0)
          splits +=
              static_cast<double>(filtered(sample.other_rows, [&](Line row) { return (row & third) == 0; }).size()) / 2;
      }
    }
    const double columns = static_cast<double>(crossers_.size()) / 1400;
    const double covering = diagonals_ || arranger_.squares_per_frame() ? cost::kCoversCounted : cost::kCoversArranged;
    const bool only_counts = arranger_.squares_per_frame() || arranger_.lone_given();
    const double per_split =
        cost::kPartition + ((suits_slicing_ && only_counts ? cost::kCoversSliced : covering) * columns * columns);
    return static_cast<double>(units_.size()) * (cost::kLinesUnit + (per_split * splits / kSample));
  }

  Split prepare(Stages& /*stages*/) override {
    Split split{.units = units()};
    if (settings_.by) {
      split.reduction = {.scales = std::vector<Rational>(kValues, 1), .labels = {}};
      for (const Value value : values_of(*problem_)) split.reduction.labels.push_back(problem_->puzzle.spell(value));
    }
    for (const Unit& unit : units_) split.digest = combine(combine(split.digest, starts_[unit.start].row), unit.second);
    return split;
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const bool twice = units_[unit].also_complemented;
    if (settings_.by) return count_by(*settings_.by, unit, effort);
    if (const auto given = arranger_.lone_given(); given && diagonals_)
      return {squares_by_rank(given->first, unit, effort)[given->second]};
    if (const auto squares = arranger_.squares_per_frame()) {
      const std::uint64_t frames =
          sliced_ != nullptr ? slice(unit, effort, {}).frames : find_frames(settings_.vectors, task(unit), effort, {});
      return {to_integer(frames) * *squares * (twice ? 2 : 1)};
    }
    if (sliced_ != nullptr) {
      std::uint64_t squares = 0;
      slice(unit, effort, {[&](std::span<const Ranks> bases, bool also_transposed) {
              for (const Ranks& base : bases) squares += arranger_.count(base, also_transposed, twice);
              return true;
            }});
      return {to_integer(squares)};
    }
    Integer total = 0;
    find_frames(settings_.vectors, task(unit), effort, [&](std::span<const Frame> frames) {
      std::uint64_t squares = 0;
      for (const Frame& frame : frames) squares += arranger_.count(frame, twice);
      total += to_integer(squares);
      return true;
    });
    return {total};
  }

  [[nodiscard]] std::vector<Solution> select(std::uint64_t unit, std::span<const std::uint64_t> places,
                                             Effort& effort) const override {
    assert(std::ranges::is_sorted(places));
    std::vector<Solution> picked;
    std::uint64_t place = 0;
    const bool twice = units_[unit].also_complemented;
    const auto pick_from = [&](const Frame& frame) {
      const std::uint64_t first = std::exchange(place, place + arranger_.count(frame, twice));
      std::vector<Value> squares;
      while (picked.size() < places.size() && places[picked.size()] < place) {
        if (squares.empty()) arranger_.append(frame, twice, squares);
        const auto square = std::span(squares).subspan((places[picked.size()] - first) * kValues, kValues);
        picked.emplace_back(square.begin(), square.end());
      }
      return picked.size() < places.size();
    };
    find_frames(settings_.vectors, task(unit), effort,
                [&](std::span<const Frame> frames) { return std::ranges::all_of(frames, pick_from); });
    return picked;
  }

  [[nodiscard]] std::uint64_t units() const override { return units_.size(); }

  void list(std::uint64_t unit, Effort& effort, const Visitor& visit) const override {
    constexpr std::size_t kBatch = 1 << 13;
    std::vector<Value> squares;
    bool wanted = true;
    const auto add = [&](const auto&... frame) {
      arranger_.append(frame..., units_[unit].also_complemented, squares);
      if (squares.size() < kBatch) return true;
      wanted = visit(squares);
      squares.clear();
      return wanted;
    };
    if (sliced_ != nullptr) {
      slice(unit, effort, {[&](std::span<const Ranks> bases, bool also_transposed) {
              return std::ranges::all_of(bases, [&](const Ranks& base) { return add(base, also_transposed); });
            }});
    } else {
      find_frames(settings_.vectors, task(unit), effort,
                  [&](std::span<const Frame> frames) { return std::ranges::all_of(frames, add); });
    }
    if (wanted && !squares.empty()) visit(squares);
  }

 private:
  // A first row, and what is left to go with it.
  struct Start {
    Line row;
    Lines other_rows;
    Lines crossing;
  };
  struct Unit {
    std::size_t start;
    Line second;
    bool also_complemented;
    Line rival = 0;  // if complementing keeps the first row: the value whose row becomes the second
  };

  Findings slice(std::uint64_t unit, Effort& effort, Findings wanted) const {  // NOLINT(modernize-use-nodiscard)
    sliced_(task(unit), effort, wanted);
    return wanted;
  }

  // The unit's squares with each value in that cell. It takes no notice of the givens.
  [[nodiscard]] Counts squares_by_rank(Cell cell, std::uint64_t unit, Effort& effort) const {
    const Histogram frames = sliced_ != nullptr
                                 ? slice(unit, effort, {.place = place_of(cell)}).by_value
                                 : frames_by_value(settings_.vectors, task(unit), place_of(cell), effort);
    Counts squares;
    for (int rank = 0; rank < kValues; ++rank) {
      const std::uint64_t complemented = units_[unit].also_complemented ? frames[kValues - 1 - rank] : 0;
      squares.push_back(to_integer(frames[rank] + complemented) * squares_with_a_value_at(place_of(cell)));
    }
    return squares;
  }

  [[nodiscard]] Counts count_by(Cell cell, std::uint64_t unit, Effort& effort) const {
    if (problem_->puzzle.givens.empty() && diagonals_) return squares_by_rank(cell, unit, effort);
    Counts counts(kValues);
    if (!diagonals_) {
      const Integer frames = to_integer(find_frames(settings_.vectors, task(unit), effort, {}));
      std::ranges::fill(counts, frames * power(factorial(kOrder - 1), 2) * (units_[unit].also_complemented ? 2 : 1));
      return counts;
    }
    Histogram squares{};
    list(unit, effort, [&](std::span<const Value> batch) {
      for (std::size_t at = cell; at < batch.size(); at += kValues)
        ++squares[problem_->domain().lower_bound(batch[at])];
      return true;
    });
    std::ranges::transform(squares, counts.begin(), to_integer);
    return counts;
  }

  static bool has_pivot(Line line) { return ((line >> kPivot) & 1) != 0; }
  [[nodiscard]] Line key(Line line) const { return complements_ ? std::min(line, complement(line)) : line; }
  // A first row that is its own complement saves nothing, so it should be the column where it can.
  [[nodiscard]] std::pair<bool, Line> precedence(Line key) const {
    return {complements_ && key == complement(key), key};
  }

  void add_units(Line first) {
    Start& start = starts_.emplace_back(Start{first, filtered(rows_, [&](Line row) { return (row & first) == 0; }),
                                              filtered(crossers_, [&](Line line) { return meet_once(line, first); })});
    // Transposing swaps the pivot's row and column: take one order twice and the other never.
    for (Line& line : start.crossing) {
      if (!transposes_ || !has_pivot(line)) continue;
      if (const Line own = key(line & kAllValues); own != first)
        line |= Line{1} << (precedence(own) < precedence(first) ? kNoColumn : kAlsoTransposed);
    }
    const Line least_left = ~first & (first + 1);
    const Line rival = complements_ && first == complement(first) ? complement(least_left) : 0;
    for (const Line second : start.other_rows) {
      if ((second & least_left) == 0) continue;
      const auto add = [&](bool twice) { units_.push_back({starts_.size() - 1, second, twice, rival}); };
      if (rival == 0) {
        add(complements_);
      } else if ((second & rival) != 0) {
        if (second <= complement(second)) add(second < complement(second));
      } else {
        // The row with `rival` is still to come. One unit takes the frames that stand for their complements too. If
        // that row can be this one's own complement, another takes those frames, which complementing leaves here.
        add(true);
        if ((second & complement(second)) == 0) add(false);
      }
    }
  }

  [[nodiscard]] Task task(std::uint64_t index) const {
    const Unit& unit = units_[index];
    const Start& start = starts_[unit.start];
    // Of a frame and its complement, the one with the lower second row stands for both. A tie stands alone.
    const auto belongs = [&](Line row) {
      if ((row & unit.rival) == 0) return true;
      return unit.also_complemented ? unit.second < complement(row) : unit.second == complement(row);
    };
    return {
        .rows = {start.row, unit.second},
        .other_rows = filtered(start.other_rows, [&](Line row) { return belongs(row) && (row & unit.second) == 0; }),
        .crossing = filtered(start.crossing, [&](Line line) { return meet_once(line, unit.second); }),
        .diagonals = diagonals_,
        .patterns = {arranger_.pattern(false), arranger_.pattern(unit.also_complemented)}};
  }

  SharedProblem problem_;
  Settings settings_;
  bool diagonals_;
  bool suits_slicing_;
  SlicedSearch sliced_;
  Arranger arranger_;
  bool transposes_ = false;
  bool complements_ = false;
  Lines rows_;
  Lines crossers_;
  std::vector<Start> starts_;
  std::vector<Unit> units_;
};

bool repeats_a_value(const Ranks& givens) {
  return std::ranges::any_of(givens,
                             [&](std::int8_t rank) { return rank >= 0 && std::ranges::count(givens, rank) > 1; });
}

std::unique_ptr<LineSearch> line_search(const SharedProblem& problem, const std::vector<analysis::CellPair>& less,
                                        Settings settings) {
  assert(refusal(*problem).empty());
  const Ranks givens = givens_of(*problem);
  return std::make_unique<LineSearch>(problem, repeats_a_value(givens) ? Lines{} : lines_of(*problem), givens, less,
                                      settings);
}

class LineTree final : public Tree {
 public:
  LineTree(SharedProblem problem, std::vector<analysis::CellPair> less)
      : problem_(std::move(problem)),
        less_(std::move(less)),
        lines_(repeats_a_value(givens_of(*problem_)) ? Lines{} : lines_of(*problem_)) {}

  bool branch(const Path& path, Path& choices) const override {
    choices.clear();
    const Ranks givens = filled(path);
    if (std::ranges::min(givens) >= 0) {
      Effort effort;
      return count(path, effort) == 0;
    }
    for (int rank = 0; rank < kValues; ++rank) {
      if (std::ranges::count(givens, rank) == 0) choices.push_back(rank);
    }
    return true;
  }

  void visit(const Path& path, Effort& effort, const Visitor& visitor) const override {
    const LineSearch search(problem_, lines_, filled(path), less_, {.sliced = false});
    bool wanted = true;
    for (std::uint64_t unit = 0; unit < search.units() && wanted && effort.spend(); ++unit) {
      search.list(unit, effort, [&](std::span<const Value> batch) {
        for (; wanted && !batch.empty(); batch = batch.subspan(kValues)) wanted = visitor(batch.first(kValues));
        return wanted;
      });
    }
  }

  [[nodiscard]] double seconds_per_node() const override { return cost::kFinderStep; }

 private:
  [[nodiscard]] Ranks filled(const Path& path) const {
    Ranks givens = givens_of(*problem_);
    for (const std::int64_t rank : path) *std::ranges::find(givens, -1) = static_cast<std::int8_t>(rank);
    return givens;
  }

  SharedProblem problem_;
  std::vector<analysis::CellPair> less_;
  Lines lines_;
};

}  // namespace

Diagnostic refusal(const Problem& problem) {
  if (!problem.puzzle.shape.rectangular() || problem.puzzle.shape.size() != kSize)
    return tell("lines-order", "it takes squares of order 5");
  if (!problem.uses_every_value() || !problem.domain().all_different())
    return tell("lines-values", "it needs exactly 25 different values");
  if (problem.contradiction.empty() && !sums_are(problem, true) && !sums_are(problem, false)) {
    return tell("lines-rules",
                "it takes one sum for the rows and columns, with or without the diagonals, and no other rule");
  }
  return {};
}

bool counts_by_cell(const Problem& problem) { return problem.puzzle.givens.empty() || sums_are(problem, true); }

std::unique_ptr<Selector> counter(const SharedProblem& problem, Settings settings) {
  return line_search(problem, {}, settings);
}

std::unique_ptr<Lister> lister(const SharedProblem& problem, const std::vector<analysis::CellPair>& less,
                               Settings settings) {
  return line_search(problem, less, settings);
}

std::shared_ptr<const Tree> tree(const SharedProblem& problem, const std::vector<analysis::CellPair>& less) {
  return std::make_shared<LineTree>(problem, less);
}

}  // namespace luoshu::engines::lines
