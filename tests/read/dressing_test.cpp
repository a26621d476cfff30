// Random grids, dressed as people save them, are read as the same grid or refused: never as another.
#include <iconv.h>

#include <iostream>
#include <numeric>

#include "support.hpp"

namespace luoshu::test {
namespace {

using Cells = std::vector<std::vector<std::string>>;

struct Dressed {
  Spec spec;
  std::string text;
  std::string encoding;
  std::string grid;  // as it should be read
};

std::string encoded(std::string text, const char* encoding) {
  std::string bytes(4 * text.size(), '\0');
  char* from = text.data();
  char* into = bytes.data();
  std::size_t from_left = text.size();
  std::size_t into_left = bytes.size();
  iconv_t converter = iconv_open(encoding, "UTF-8");
  EXPECT_EQ(iconv(converter, &from, &from_left, &into, &into_left), 0U);
  iconv_close(converter);
  return bytes.substr(0, bytes.size() - into_left);
}

class Dresser {
 public:
  explicit Dresser(int seed) : random_(seed) {}

  Dressed dress() {
    draw_grid();
    if (!worded_ && one_in(4)) add_totals();
    add_labels();
    std::string text;
    const std::string ending = one_in(3) ? "\r\n" : "\n";
    if (one_in(3)) {
      text = random_.pick(std::array{"Exercise", "Our plan for the second spring", "Field trial"});
      for (std::size_t i = 1; separator_ != " " && padded_title_ && i < cells_[0].size(); ++i) text += separator_;
      text += one_in(2) ? ending : ending + ending;
    }
    const std::size_t gap_after = one_in(4) ? random_.below(cells_.size() - 1) : SIZE_MAX;
    const bool double_spaced = one_in(8);
    for (std::size_t r = 0; r < cells_.size(); ++r)
      text += fmt::format("{}{}{}", fmt::join(cells_[r], separator_), ending,
                          double_spaced || r == gap_after ? ending : "");
    if (one_in(4)) text += ending + ending;
    result_.encoding = random_.pick(std::array{"UTF-8", "UTF-8", "UTF-16", chinese_ ? "GB18030" : "CP1252"});
    result_.text = encoded(text, result_.encoding.c_str());
    return result_;
  }

 private:
  bool one_in(int times) { return random_.below(times) == 0; }

  Grid shuffled(const Grid& square) {
    const auto permutation = [&] {
      std::vector<int> order(square.rows);
      std::iota(order.begin(), order.end(), 0);
      random_.shuffle(order);
      return order;
    };
    const std::array moves{permutation(), permutation(), permutation()};
    Grid grid = square;
    for (int r = 0; r < grid.rows; ++r) {
      for (int c = 0; c < grid.rows; ++c)
        grid.cells[(moves[0][r] * grid.rows) + moves[1][c]] = 1 + moves[2][square.cells[(r * grid.rows) + c] - 1];
    }
    return grid;
  }

  void draw_grid() {
    const bool latin = one_in(2);
    const int order = 3 + random_.below(4);
    const Spec spec{.family = latin ? "latin" : "magic", .size = std::to_string(order)};
    const Grid whole = latin ? shuffled(make(Puzzle(spec))[0]) : make(Puzzle(spec))[0];
    const Grid grid =
        with_holes(whole, whole.cells.size() - (one_in(2) ? 0 : random_.below(order * order / 2)), random_);
    const std::vector<std::vector<std::string>> alphabets{{},
                                                          {},
                                                          {"A", "B", "C", "D", "E", "F"},
                                                          {"grün", "rosé", "rot", "blau", "gelb", "weiß"},
                                                          {"甲", "乙", "丙", "丁", "戊", "己"}};
    const std::size_t alphabet = latin ? random_.below(alphabets.size()) : 0;
    worded_ = alphabet > 1;
    chinese_ = alphabet == 4;
    const std::string blank = random_.pick(std::array{".", "_", "?", "-", "*", "NA", separator_ == " " ? "--" : ""});
    result_.grid = spec.size;
    cells_.resize(order);
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
      const Value value = grid.cells[cell];
      const std::string text =
          value == kBlank || !worded_ ? grid.notation.spell(value) : alphabets[alphabet][value - 1];
      result_.grid += ' ' + text;
      cells_[cell / order].push_back(value == kBlank ? blank : text);
    }
    if (one_in(2)) result_.spec.family = spec.family;
    if (one_in(4)) result_.spec.size = spec.size;
  }

  void add_totals() {
    const std::size_t order = cells_.size();
    const std::string total = std::to_string(order * ((order * order) + 1) / 2);
    for (auto& row : cells_) row.push_back(total);
    cells_.emplace_back(order + 1, total);
    totals_ = true;
  }

  std::vector<std::string> series(std::size_t size, std::string_view stem) {
    const int kind = random_.below(4);
    constexpr std::array kNames{"Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus"};
    constexpr std::array kDays{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < size; ++i) {
      const std::array<std::string, 4> forms{std::to_string(i + 1), fmt::format("{}{}", stem, i + 1),
                                             fmt::format("{}{}{}", stem, separator_ == " " ? "_" : " ", i + 1),
                                             (stem == "Day" ? kDays : kNames)[i]};
      labels.push_back(forms[kind]);
    }
    if (totals_) labels.back() = "Total";
    return labels;
  }

  void add_labels() {
    const bool top = totals_ || one_in(2);
    const bool left = totals_ || one_in(2);
    std::vector<std::string> above = series(cells_[0].size(), "Day");
    const std::vector<std::string> beside = series(cells_.size(), "Plot");
    for (std::size_t r = 0; left && r < cells_.size(); ++r) cells_[r].insert(cells_[r].begin(), beside[r]);
    if (left) above.insert(above.begin(), one_in(2) ? "" : "Subject");
    if (top) cells_.insert(cells_.begin(), above);
  }

  Random random_;
  std::string separator_ = random_.pick(std::array{" ", ",", ";", "\t"});
  bool padded_title_ = one_in(2);
  Dressed result_;
  Cells cells_;
  bool worded_ = false;
  bool chinese_ = false;
  bool totals_ = false;
};

}  // namespace

TEST(Reader, ReadsADressedGridRightlyOrRefusesIt) {
  const int drawn = cases(8000);
  int refused = 0;
  for (int seed = 0; seed < drawn; ++seed) {
    const Dressed dressed = Dresser(seed).dress();
    std::istringstream input(dressed.text);
    GridReader reader(input, "in", dressed.spec, {},
                      {.encoding = dressed.encoding.starts_with("UTF") ? "" : dressed.encoding});
    std::string read;
    try {
      while (const auto grid = reader.next()) {
        read += grid->rows == grid->columns ? std::to_string(grid->rows) : "a rectangle:";
        for (const Value value : grid->cells) read += ' ' + grid->notation.spell(value);
      }
      EXPECT_EQ(read, dressed.grid) << "seed " << seed << ' ' << dressed.spec.family << dressed.spec.size << '\n'
                                    << dressed.text;
    } catch (const BadInput&) {
      ++refused;
    }
  }
  std::cout << refused << " of " << drawn << " were refused\n";
  EXPECT_LT(refused, drawn / 10);
}

}  // namespace luoshu::test
