// Cuts an answer into cages of two to four cells, and then walks towards the grade that is wanted: where the reasoning
// gets stuck, a cage there is changed, and where it is too easy, two cages are merged.
#include <algorithm>
#include <numeric>

#include "base/stop.hpp"
#include "make/invent.hpp"

namespace luoshu::making {
namespace {

class CageCutter {
 public:
  CageCutter(Digger& digger, const Aim& aim, Random& random)
      : digger_(digger),
        answer_(digger.posed.answer),
        aim_(aim),
        random_(random),
        side_(digger.puzzle.shape.size().rows),
        differ_(digger.posed.clues.cages_differ),
        operations_(differ_                  ? "+"
                    : aim.operations.empty() ? "+-*/"
                                             : aim.operations),
        largest_((aim.most == Difficulty::easy || side_ < 5 ? 3 : 4) +
                 (differ_ && aim.most > Difficulty::medium ? 1 : 0)),
        order_(answer_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    for (const model::Cell cell : order_) cages_.push_back({{cell}, answer_[cell]});
    cage_of_ = order_;
    random_.shuffle(order_);
  }

  void run() {
    for (const model::Cell cell : order_) {
      if (is_alone(cell) && random_.below(5) > 0) join_a_neighbour(cell, 2);
    }
    for (const model::Cell cell : order_) {
      if (is_alone(cell)) join_a_neighbour(cell, largest_);
    }
    bool solved = is_solved();
    for (int moves = 3 * side_ * side_; moves > 0 && !(solved && digger_.posed.difficulty == aim_.most); --moves) {
      poll_for_stop();
      if (solved ? join_a_neighbour(random_.pick(order_), largest_) : loosen(stuck_cell())) solved = is_solved();
    }
    // A cage of one cell gives its value away, so few should be left.
    for (const model::Cell cell : order_) {
      if (!solved || !is_alone(cell)) continue;
      const auto before = std::pair(cages_, cage_of_);
      const Difficulty reached = digger_.posed.difficulty;
      if (join_a_neighbour(cell, largest_) && (!is_solved() || digger_.posed.difficulty < reached)) {
        std::tie(cages_, cage_of_) = before;
        digger_.posed.difficulty = reached;
      }
    }
    digger_.set_clues(clues());
  }

 private:
  [[nodiscard]] bool is_alone(model::Cell cell) const { return cages_[cage_of_[cell]].cells.size() == 1; }

  [[nodiscard]] model::Clues clues() const {
    model::Clues all{.cages_differ = differ_};
    for (model::Cell cell = 0; cell < std::ssize(cage_of_); ++cell) {
      if (cages_[cage_of_[cell]].cells[0] == cell) all.cages.push_back(cages_[cage_of_[cell]]);
    }
    return all;
  }

  bool is_solved() {
    digger_.set_clues(clues());
    return digger_.grade(aim_.most);
  }

  model::Cell stuck_cell() {
    model::Cells blanks;
    std::ranges::copy_if(order_, std::back_inserter(blanks),
                         [&](model::Cell cell) { return digger_.reached()[cell] == kBlank; });
    return random_.pick(blanks);
  }

  // With an operation at random. Nothing if none that is allowed suits the cells' values.
  std::optional<model::Cage> cage_for(model::Cells cells) {
    std::ranges::sort(cells);
    if (cells.size() == 1) return model::Cage{cells, answer_[cells[0]]};
    model::Solution values;
    Wide sum = 0;
    Wide product = 1;
    for (const model::Cell cell : cells) {
      if (differ_ && std::ranges::count(values, answer_[cell]) > 0) return std::nullopt;
      sum += values.emplace_back(answer_[cell]);
      product = std::min(product * answer_[cell], Wide{kLargestValue} + 1);
    }
    const auto [least, most] = std::ranges::minmax(values);
    std::vector<std::pair<char, Wide>> choices;
    // Only pairs can subtract and divide, so they mostly do.
    const auto offer = [&](char sign, Wide total, int weight) {
      if (operations_.find(sign) != std::string::npos && total <= kLargestValue)
        choices.insert(choices.end(), weight, {sign, total});
    };
    offer('+', sum, 1);
    offer('*', product, 1);
    if (cells.size() == 2) offer('-', most - least, 2);
    if (cells.size() == 2 && least > 0 && most % least == 0) offer('/', most / least, 4);
    if (choices.empty()) return std::nullopt;
    const auto [sign, total] = random_.pick(choices);
    return model::Cage{std::move(cells), static_cast<Value>(total), sign};
  }

  // A cage's place in `cages_` is that of its first cell.
  void put(model::Cage cage) {
    for (const model::Cell cell : cage.cells) cage_of_[cell] = cage.cells[0];
    const model::Cell first = cage.cells[0];
    cages_[first] = std::move(cage);
  }

  bool join_a_neighbour(model::Cell cell, int most_cells) {
    model::Cells others = neighbours_of(cell, side_);
    random_.shuffle(others);
    return std::ranges::any_of(others, [&](model::Cell other) {
      model::Cells both = cages_[cage_of_[cell]].cells;
      std::ranges::copy(cages_[cage_of_[other]].cells, std::back_inserter(both));
      auto joined = cage_of_[other] != cage_of_[cell] && std::ssize(both) <= most_cells ? cage_for(std::move(both))
                                                                                        : std::nullopt;
      if (joined) put(std::move(*joined));
      return joined.has_value();
    });
  }

  // Gives the cell's cage another operation, or takes the cell out of it and perhaps into another.
  bool loosen(model::Cell cell) {
    model::Cells rest = cages_[cage_of_[cell]].cells;
    const bool leaves = operations_.size() == 1 || random_.below(3) > 0;
    if (leaves) std::erase(rest, cell);
    auto smaller = !rest.empty() && is_connected(rest, side_) ? cage_for(rest) : std::nullopt;
    if (!smaller) return false;
    put(std::move(*smaller));
    if (leaves) put({{cell}, answer_[cell]});
    if (leaves && random_.below(2) == 0) join_a_neighbour(cell, largest_ - 1);
    return true;
  }

  Digger& digger_;
  const model::Solution& answer_;
  const Aim& aim_;
  Random& random_;
  int side_;
  bool differ_;
  std::string operations_;
  int largest_;
  model::Cells order_;
  std::vector<model::Cage> cages_;
  std::vector<int> cage_of_;  // by cell
};

}  // namespace

void invent_cages(Digger& digger, const Aim& aim, Random& random) {
  std::vector<model::Cells> order = removable_cells(digger.puzzle, aim.symmetric);
  random.shuffle(order);
  for (int givens = digger.posed.givens(); const model::Cells& cells : order) {
    if (givens - std::ssize(cells) < aim.givens.value_or(0)) continue;
    givens -= static_cast<int>(cells.size());
    for (const model::Cell cell : cells) digger.posed.start[cell] = kBlank;
  }
  CageCutter(digger, aim, random).run();
}

}  // namespace luoshu::making
