/// Luoshu counts, lists, completes, builds and checks magic and Latin squares.
///
///     #include <iostream>
///     #include <luoshu/luoshu.hpp>
///
///     int main() {
///       std::cout << luoshu::count(luoshu::magic(4)) << '\n';  // 7040
///
///       const luoshu::Puzzle puzzle({.family = "magic", .size = "4", .givens = {"1,1=1"}});
///       std::cout << luoshu::count(puzzle, {.up_to = luoshu::UpTo::symmetry}) << '\n';  // 208
///
///       const luoshu::Answer answer = luoshu::solve(puzzle, {.least = true});
///       std::cout << answer.grid->at(0, 1) << '\n';  // 2
///     }
///
/// Errors are exceptions (error.hpp). Long calls take a stop token and a progress callback in their
/// Options. Nothing prints or exits, and calls may run side by side. A callback may be called from
/// another thread, but never from two at once.
#pragma once

#include <luoshu/drawing.hpp>
#include <luoshu/error.hpp>
#include <luoshu/io.hpp>
#include <luoshu/link.hpp>
#include <luoshu/options.hpp>

namespace luoshu {

std::string_view version();

/// A named kind of puzzle, as help and completion show it.
struct Family {
  std::string_view name;
  std::string_view sizes;  ///< "N or RxC"
  Diagnostic summary;
  std::vector<std::string_view> extras;   ///< What `Spec::with` may hold.
  std::vector<std::string_view> methods;  ///< What `Options::method` may be.
  Diagnostic heading;                     ///< Its name, as on a sheet.
  std::string_view usual_size;            ///< One that makes a good first puzzle.
  bool has_rules = false;                 ///< Otherwise it is a bare shape, for conditions.
  bool has_sums = false;                  ///< Its lines have the magic sum, so that any numbers may be its values.
  bool is_figure = false;                 ///< Its size is no side of a grid.
  bool has_regions = false;
  bool has_clues = false;
};

/// What someone needs in order to play a puzzle.
struct Picture {
  Drawing drawing;                  ///< As on a sheet, but without any value.
  std::string instructions;         ///< The rules, in sentences.
  std::vector<std::string> values;  ///< Those that a cell may hold, if there are at most 64.
};

Picture picture_of(const Puzzle& puzzle, Language language = Language::english);

std::vector<Family> families();

/// Cells, values and rules. It never changes, and is cheap to copy.
class Puzzle {
 public:
  explicit Puzzle(const Spec& spec);

  /// "magic 4 with associative, values 1..16, 1 given"
  [[nodiscard]] Message description() const;
  /// The givens, with blanks between them.
  [[nodiscard]] Grid givens() const;

 private:
  friend struct Access;
  struct State;
  std::shared_ptr<const State> state_;
};

Puzzle magic(int order);
Puzzle latin(int order);

/// An exact number of solutions, of any size.
struct Count {
  std::string digits;  ///< In decimal, or "infinite".
  Engine engine = Engine::automatic;
  UpTo up_to = UpTo::nothing;
  std::vector<std::pair<std::string, std::string>> by;  ///< Each sum or value, rising, with its count.
  std::vector<std::string> coefficients;                ///< Exact fractions, from the constant up.
  std::string volume;                                   ///< The last of them, times the factorial of the degree.
  bool is_table = false;                                ///< The answer is `by`, even if that is empty.
  std::string checked_by;  ///< After `Options::double_check`: the methods that counted it again, if any did.
  std::string puzzle;      ///< What was counted, in English.
  std::string method;      ///< As "search/2", or several with + between them.

  [[nodiscard]] bool infinite() const { return digits == "infinite"; }
  friend bool operator==(const Count& a, const Count& b) { return a.digits == b.digits; }
  friend bool operator==(const Count& a, std::uint64_t b) { return a.digits == std::to_string(b); }
  friend std::ostream& operator<<(std::ostream& output, const Count& count);
};

Count count(const Puzzle& puzzle, const Options& options = {});

/// One of several shares of a count, for workers that have no memory or files in common. It is an exact fraction, such
/// as "5/8", and all the shares add up to the count; or else the first is "infinite".
std::string count_share(const Puzzle& puzzle, Shard share, const Options& options = {});

/// Whether the size is a range such as "3..7".
bool has_range_of_orders(const Spec& spec);
/// Passes on the count of each order in that range that the family has. The first that is out of reach throws.
void count_orders(const Spec& spec, const std::function<void(int order, const Count&)>& take,
                  const Options& options = {});

/// Counts one part into `options.journal`.
void count_shard(const Puzzle& puzzle, Shard shard, const Options& options);

/// The total of the journals of one count. Throws OutOfReach, naming them, if parts are missing.
Count merge(const std::vector<std::string>& journals, const Options& options = {});

/// Every process calls this with the same arguments. Rank 0 gets the count, unless it is of a shard.
std::optional<Count> count_together(const Puzzle& puzzle, Link& link, std::optional<Shard> shard = {},
                                    const Options& options = {});

/// With a 95% interval. The numbers read like "1.775e19", or are all the count itself if that was quick.
struct Estimate {
  std::string estimate, low, high;
  Message method;
};

/// Samples until the time limit, 10 seconds by default.
Estimate estimate(const Puzzle& puzzle, const Options& options = {});

/// Takes a grid. Returns false to stop.
using GridVisitor = std::function<bool(const Grid&)>;

/// All solutions, in row-major lexicographic order.
void list(const Puzzle& puzzle, const GridVisitor& visit, const Options& options = {});
/// The same, formatted on all threads.
void list(const Puzzle& puzzle, GridWriter& writer, const Options& options = {});

/// One piece of reasoning.
struct Step {
  std::string technique;   ///< "only-place", "pair", "suppose", ...; docs/teaching.md has them all.
  int cell = -1;           ///< The cell that it fills, if any,
  std::string value;       ///< and with what.
  std::vector<int> group;  ///< The cells that it looks at.
  Message text;            ///< "column 1: 15 − 2 − 4 = 9, so r2c1 is 9"
  std::vector<std::pair<int, std::string>> removed;  ///< Cells, each with a value that it rules out there.
  std::vector<Step> then;                            ///< For "suppose": how that value fails.
};

/// A line for each step. Those within a supposition start with two more spaces.
std::vector<std::string> lines_of(const std::vector<Step>& steps, const Wording& wording = {});

struct Answer {
  std::optional<Grid> grid;
  bool several = false;  ///< It was to be unique, and is not.
  Message reason;        ///< Why there is no grid.
  std::string value;     ///< Of the objective, if there is one.
  /// Empty if that is proved best. Otherwise a limit was reached first, and this is what is proved: "at least 17".
  Message bound;
  std::vector<Step> steps;

  /// What to tell a user if there is a `bound`.
  [[nodiscard]] Diagnostic shortfall() const;
};

Answer solve(const Puzzle& puzzle, const Options& options = {});

/// Solves `spec` with each grid as its givens, across the threads, and answers in order.
void solve_each(const Spec& spec, GridReader& grids, const std::function<void(const Grid& givens, const Answer&)>& take,
                const Options& options = {});

/// How hard a puzzle is for a person.
struct Grade {
  std::optional<Difficulty> difficulty;  ///< Nothing unless it has exactly one solution.
  std::string technique;                 ///< The hardest that it needs, if it has a blank.
  bool several = false;
  Message reason;  ///< Why it has no grade.
};

Grade grade(const Puzzle& puzzle, const Options& options = {});

/// Help for someone who has filled in some of a puzzle.
struct Hint {
  int wrong = -1;           ///< The first entry, in reading order, that leads to no solution.
  Message text;             ///< What is wrong there.
  std::vector<Step> steps;  ///< If none is wrong: up to one more entry. None if the grid is full.
};

/// `entries` has the puzzle's shape, with or without its givens. Throws NoSolution if the givens alone have none.
Hint hint(const Puzzle& puzzle, const Grid& entries, const Options& options = {});

struct Fault {
  std::string rule;  ///< "row sums", "values", "blanks"
  Message message;
  std::vector<int> cells;
  std::string found, wanted;  ///< If a total is wrong.
};

struct Verdict {
  std::vector<std::string> faults;  ///< The first few: "row 2 sums to 17, not 15".
  std::vector<int> cells;           ///< The cells of those faults.
  Message remark;                   ///< What does hold, if only the values are wrong.
  std::vector<Fault> details;       ///< The same faults, as data.
  [[nodiscard]] bool passed() const { return faults.empty(); }
};

/// Whether a grid solves `spec`, which takes its size from the grid if it states none.
Verdict check(const Spec& spec, const Grid& grid, const Options& options = {});
/// One verdict on all the grids as the design "williams", "orthogonal" or "youden".
Verdict check_design(const Spec& spec, GridReader& grids, std::string_view design, const Options& options = {});
void check_each(const Spec& spec, GridReader& grids, const std::function<void(const Grid&, const Verdict&)>& take,
                const Options& options = {});

/// The totals of the sums and products of a grid, which may have blanks.
std::vector<LineTotal> line_totals(const Spec& spec, const Grid& grid);

/// Whether a list is every solution once, or with `Options::up_to`, one of each class.
struct ListVerdict {
  struct Entry {
    std::uint64_t grid = 0;  ///< From 1.
    std::string origin;
    Message why;
  };
  std::uint64_t grids = 0;
  std::uint64_t wrong = 0;
  std::uint64_t repeated = 0;
  std::vector<Entry> first_wrong, first_repeated;  ///< Up to 20 of each.
  std::string missing = "0";                       ///< How many, in decimal, or "infinite".
  std::optional<Grid> one_missing;
  [[nodiscard]] bool passed() const { return wrong == 0 && repeated == 0 && missing == "0"; }
};

ListVerdict check_all(const Spec& spec, GridReader& grids, const Options& options = {});

/// One solution by construction, in time linear in its cells. A few methods yield several squares.
std::vector<Grid> make(const Puzzle& puzzle, const Options& options = {});

/// What is known of a random choice.
struct Draw {
  std::uint64_t seed = 0;  ///< As `Options::seed`, it gives the same again.
  Uniformity uniformity = Uniformity::none;
};

/// Random solutions, one by default. With the method "williams", "orthogonal" or "youden", they are the squares of
/// randomised designs, one design after another.
Draw sample(const Puzzle& puzzle, const GridVisitor& visit, const Options& options = {});

/// The same, written with each design's squares together.
Draw sample(const Puzzle& puzzle, GridWriter& writer, const Options& options = {});

/// Different puzzles that have exactly one solution, each with that solution. The grids carry any cages, regions and
/// signs that were invented. If there are fewer than `Options::limit`, it passes on those and then throws OutOfReach.
Draw generate(const Puzzle& puzzle, const std::function<bool(const Grid& givens, const Grid& answer)>& take,
              const Options& options = {});

/// The same as a sheet to hand out, and as its key unless that is null. It finishes both writers.
Draw generate(const Puzzle& puzzle, GridWriter& sheet, GridWriter* key, const std::string& title,
              const Options& options = {});

/// A booklet in `html` or `latex`. Its key goes to `key`, or if that is null, comes last. It finishes both writers. A
/// seed among the options wins over the book's.
Draw write_book(const Book& book, GridWriter& sheet, GridWriter* key, const Options& options = {});

/// What a finished grid is. Whatever does not apply to it is empty.
struct Classification {
  std::vector<std::string> properties;  ///< The families and `with` rules that hold.
  std::string values;                   ///< If they are not the family's usual ones.
  std::string magic_sum;
  std::optional<Grid> standard_form;  ///< Frénicle's for a magic square; the reduced form for a Latin one.
  std::optional<int> frenicle_index;  ///< Its place among the magic squares of order 4, from 1.
  std::optional<int> dudeney_type;    ///< 1 to 12.
  std::optional<std::uint64_t> intercalates;
  std::optional<std::uint64_t> transversals;  ///< Up to order 13.

  /// "VI", or empty.
  [[nodiscard]] std::string dudeney_numeral() const;
};

Classification classify(const Grid& grid, const Options& options = {});

/// How the puzzle will be solved, as text. With `compare`, it also runs each kind of pruning in turn,
/// each for at most the time limit (10 seconds by default).
Message explain(const Puzzle& puzzle, bool compare = false, const Options& options = {});

/// The puzzle for another solver: "minizinc" or "cnf".
std::string export_model(const Puzzle& puzzle, std::string_view language, const Options& options = {});

}  // namespace luoshu
