// Sudoku grids, after Felgenhauer and Jarvis ("Enumerating possible Sudoku grids", 2005).
//
// Bands constrain each other only through which symbols each column holds. With those contents fixed, a
// band is a Latin rectangle on a known graph, so the census gives its number. The first band's contents
// fall into few classes: 44 for the usual grid.
#include <algorithm>
#include <numeric>
#include <set>

#include "engines/latin/latin.hpp"

namespace luoshu::engines::latin {
namespace {

constexpr int kLargestBandOrder = 9;

// For each column, a set of symbols.
using Contents = std::vector<unsigned>;

class BandCounter final : public ForecastCounter {
 public:
  BandCounter(int order, int bands, Rational share, CensusSettings settings)
      : census_(order, settings),
        relabelled_(settings.last_edge),
        order_(order),
        bands_(bands),
        height_(order / bands),
        share_(std::move(share)) {}

  [[nodiscard]] double forecast() const override { return census_.seconds_to_weigh(height_) + (bands_ > 2 ? 0.3 : 0); }

  Split prepare(Stages& stages) override {
    table_ = &census_.weighed(height_, stages);
    table_->index();
    std::vector<Contents> any_box = box_fillings(Contents(bands_));
    std::erase_if(any_box, [](const Contents& box) { return !std::ranges::is_sorted(box); });
    if (relabelled_) std::ranges::reverse(any_box);
    firsts_ = {{{}, 1}};
    for (int stack = 0; stack < height_; ++stack) {
      std::map<std::string, std::size_t> index_of;
      std::vector<std::pair<Contents, Integer>> longer;
      for (const auto& [start, ways] : firsts_) {
        for (const Contents& box : any_box) {
          Contents contents = start;
          contents.insert(contents.end(), box.begin(), box.end());
          const auto [entry, is_new] = index_of.emplace(canonical_form(contents), longer.size());
          if (is_new) longer.emplace_back(contents, 0);
          longer[entry->second].second += ways * factorial(bands_);
        }
      }
      firsts_ = std::move(longer);
    }
    return scaled_split(firsts_.size(), share_ * power(factorial(height_), bands_));
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& /*effort*/) const override {
    const auto& [first, ways] = firsts_[unit];
    // Every choice of contents for the second band, with the index of what that leaves for a third.
    std::vector<Bigraph> seconds(1);
    std::vector<std::size_t> thirds(1);
    for (int stack = 0; stack + 1 < height_; ++stack) add_stack(first, stack, seconds, thirds);
    poll_for_stop();
    // The last stack is taken a box at a time, which keeps the batches small.
    std::vector<Bigraph> lasts(1);
    std::vector<std::size_t> last_thirds(1);
    add_stack(first, height_ - 1, lasts, last_thirds);
    Batch batch;
    const auto look_up = [&](const std::vector<Bigraph>& starts, const Bigraph& last, std::vector<Wide>& numbers) {
      batch.clear();
      batch.reserve_more(starts.size());
      for (const Bigraph& start : starts) batch.push(start ^ last);
      table_->look_up(batch, numbers);
    };
    std::vector<Wide> second;
    std::vector<Wide> third;
    Wide below = 0;
    for (std::size_t box = 0; box < lasts.size(); ++box) {
      if (bands_ > 2 && last_thirds[box] < box) continue;  // the other two bands can change places
      look_up(seconds, lasts[box], second);
      if (bands_ > 2) look_up(seconds, lasts[last_thirds[box]], third);
      for (std::size_t i = 0; i < seconds.size(); ++i) below += second[i] * (bands_ == 2 ? 1 : 2 * third[thirds[i]]);
    }
    look_up({Bigraph{}}, as_graph(first, 0), second);
    return {ways * to_integer(second[0]) * to_integer(below)};
  }

 private:
  static Bigraph as_graph(const Contents& contents, int first_column) {
    Bigraph graph;
    for (int c = 0; c < std::ssize(contents); ++c) graph.flip(first_column + c, contents[c]);
    return graph;
  }

  void add_stack(const Contents& first, int stack, std::vector<Bigraph>& seconds,
                 std::vector<std::size_t>& thirds) const {
    const auto own = std::span(first).subspan(static_cast<std::size_t>(stack) * bands_, bands_);
    const std::vector<Contents> boxes = box_fillings({own.begin(), own.end()});
    const std::size_t before = seconds.size();
    std::vector<Bigraph> longer;
    std::vector<std::size_t> longer_thirds;
    for (const Contents& box : boxes) {
      Contents rest = box;
      for (int c = 0; c < bands_; ++c) rest[c] ^= own[c] ^ ((1U << order_) - 1);
      const std::size_t rest_index = std::ranges::find(boxes, rest) - boxes.begin();
      const Bigraph added = as_graph(box, stack * bands_);
      for (std::size_t i = 0; i < before; ++i) {
        longer.push_back(seconds[i] ^ added);
        longer_thirds.push_back((rest_index * before) + thirds[i]);
      }
    }
    seconds = std::move(longer);
    thirds = std::move(longer_thirds);
  }

  // The ways to deal the symbols to a box's columns, none of which gets one that it has `used`.
  [[nodiscard]] std::vector<Contents> box_fillings(const Contents& used) const {
    std::vector<int> column_of(order_);
    for (int symbol = 0; symbol < order_; ++symbol) column_of[symbol] = symbol / height_;
    std::vector<Contents> fillings;
    do {
      bool fits = true;
      for (int symbol = 0; symbol < order_; ++symbol) fits &= ((used[column_of[symbol]] >> symbol) & 1) == 0;
      if (!fits) continue;
      Contents& box = fillings.emplace_back(bands_);
      for (int symbol = 0; symbol < order_; ++symbol) box[column_of[symbol]] |= 1U << symbol;
    } while (std::ranges::next_permutation(column_of).found);
    return fillings;
  }

  [[nodiscard]] std::string canonical_form(const Contents& contents) const {
    analysis::ColouredGraph graph;
    graph.add(0, order_);
    int stack = 0;
    for (int c = 0; c < std::ssize(contents); ++c) {
      if (c % bands_ == 0) stack = graph.add(1);
      const int column = graph.add(2);
      graph.connect(stack, column);
      for (unsigned rest = contents[c]; rest != 0; rest &= rest - 1) graph.connect(column, std::countr_zero(rest));
    }
    return graph.canonical_form();
  }

  Census census_;
  bool relabelled_;
  int order_;
  int bands_;   // also the number of columns in a box
  int height_;  // of a band; also the number of stacks
  Rational share_;
  ClassTable* table_ = nullptr;
  std::vector<std::pair<Contents, Integer>> firsts_;  // each class, with its size
};

}  // namespace

Offer<ForecastCounter> band_counter(const LatinForm& form, CensusSettings settings) {
  const int n = form.order;
  const auto height = n <= kLargestBandOrder ? analysis::box_height(form) : std::nullopt;
  const auto share = analysis::naming_share(form);
  if (!height || !share) return tell("bands-for-sudoku", "bands are for Sudoku grids to 9x9 whose givens only relabel");
  // Transposing keeps the count, so take whichever direction has fewer bands.
  return std::make_unique<BandCounter>(n, std::min(*height, n / *height), *share, settings);
}

}  // namespace luoshu::engines::latin
