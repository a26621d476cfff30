// A puzzle's rules as a person looks at them: groups in which no value repeats, and lines that have arithmetic.
#pragma once

#include "analysis/constraint.hpp"

namespace luoshu::reason {

using model::Cell;
using model::Cells;

// Words are made only for steps that are shown.
using Label = std::function<Diagnostic()>;

struct Group {
  Cells cells;
  model::Groups::Role role = model::Groups::Role::listed;
  Label label;
  bool holds_every_value = false;
};

// One group of any other rule: a row of a magic square, a cage, or the two cells of a sign.
struct Line {
  enum class Kind : std::uint8_t { sum, product, difference, quotient, less, test };

  Kind kind = Kind::sum;
  Cells cells;
  Wide total = 0;
  Label label;

  // For a sum: the weights times the values make `total`, plus `share` times a total that lines have in common.
  std::vector<Value> weights;
  int common = -1;  // which of those totals, if any
  Value share = 0;
  Value unit = 1;  // the rule as it was written was multiplied by this, to make its weights whole
  bool says_equal = false;

  // For a test. The groups of one constraint are lines that follow each other.
  analysis::SharedConstraint constraint;
  int group = 0;

  [[nodiscard]] bool is_plain_sum() const;
  // Whether what it allows depends on the other groups of its constraint, as with a product that they share.
  [[nodiscard]] bool has_siblings() const {
    return constraint && constraint->groups.size() > 1 && constraint->feature != analysis::Feature::relations;
  }
};

class Structure {
 public:
  // `notation` is that of the solution, which for unbounded values may differ from the puzzle's. The givens are left
  // out.
  Structure(const model::Puzzle& puzzle, Notation its_notation);
  explicit Structure(const model::Puzzle& puzzle) : Structure(puzzle, puzzle.domain.notation) {}

  // Takes these in place of any that it had. Posing a puzzle tries hundreds, and needs no model for that.
  void set_clues(const model::Clues& clues);

  [[nodiscard]] int cells() const { return shape.cells(); }
  // -1 if it is not one of `values`.
  [[nodiscard]] int index_of(Wide value) const;
  [[nodiscard]] bool must_differ(Cell a, Cell b) const;

  model::Shape shape;
  model::Domain domain;
  Notation notation;
  std::vector<Value> values;  // empty if there are too many to keep pencil marks
  std::vector<Group> groups;
  std::vector<Line> lines;
  std::vector<std::vector<int>> groups_at, lines_at;  // by cell

  // Totals that lines have in common, but that are not known at the start. The first is the magic sum.
  int common_totals = 1;
  std::optional<std::pair<Rational, Rational>> range_of_magic_sum;
  // As in a magic square, and unlike a Latin one with cages. The grades differ between the two.
  bool lines_have_sums = false;

 private:
  template <class Kind>
  void add(const Kind& rule);
  void add(const model::Sum& rule);
  void add(const model::WeightedSum& rule);
  void add(const model::Distinct& rule);
  void add(const model::Relation& rule);
  void add_neighbours(const model::Groups& source, const Line& pattern);
  void add_tests(const model::Groups& source, const analysis::SharedConstraint& constraint);
  void add_group(Group group);
  [[nodiscard]] Wide scaled(const Rational& total) const;

  std::optional<Rational> magic_sum_;
  std::size_t own_groups_ = 0, own_lines_ = 0;  // those before the clues
};

// How far the solving has come, apart from pencil marks.
struct Progress {
  model::Solution values;                   // with blanks
  std::vector<std::optional<Wide>> totals;  // the common ones
  std::vector<int> blanks;                  // by line

  [[nodiscard]] bool is_blank(Cell cell) const { return values[cell] == kBlank; }
  [[nodiscard]] bool knows_total(const Line& line) const { return line.common < 0 || totals[line.common]; }
  // What the blanks of a sum must make. An unknown total counts as 0.
  [[nodiscard]] Wide rest_of(const Line& line) const {
    Wide rest = line.total + (line.common < 0 ? 0 : line.share * totals[line.common].value_or(0));
    for (std::size_t place = 0; place < line.cells.size(); ++place) {
      if (!is_blank(line.cells[place])) rest -= Wide{line.weights[place]} * values[line.cells[place]];
    }
    return rest;
  }
};

}  // namespace luoshu::reason
