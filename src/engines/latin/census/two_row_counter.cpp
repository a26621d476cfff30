// Sudoku grids whose boxes have two rows of C cells, so that there are two stacks and C bands.
//
// Each band chooses which C symbols its first row puts in the left stack. Its second row takes the other C there. That
// makes a C-regular graph between rows and symbols, and filling the left stack means splitting it into C perfect
// matchings in order, one for each column. The right stack has the same graph, with the rows of each band exchanged. So
// the count is the sum, over all choices, of the square of that number. At order 10 the choices fall into 355 classes.
#include <unordered_map>

#include "engines/latin/census/matchings.hpp"
#include "engines/latin/latin.hpp"

namespace luoshu::engines::latin {
namespace {

class TwoRowCounter final : public ForecastCounter {
 public:
  TwoRowCounter(int order, Rational share, CensusSettings settings)
      : census_(order, settings),
        order_(order),
        tabled_(std::min((order / 2) - 1, 3)),
        share_(std::move(share)),
        last_edge_(settings.last_edge) {}

  [[nodiscard]] double forecast() const override {
    return census_.seconds_to_weigh(tabled_) + (order_ > 8 ? 1.5 : 0.03);
  }

  Split prepare(Stages& stages) override {
    census_.weighed(tabled_, stages);
    choices_ = {{{}, 1}};
    for (int band = 0; band < order_ / 2; ++band) add_band(band);
    const Integer column_orders = factorial(order_ / 2);
    return scaled_split(choices_.size(), share_ * column_orders * column_orders);
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const Integer splittings = to_integer(factorisations(choices_[unit].first, order_ / 2, effort));
    return {choices_[unit].second * splittings * splittings};
  }

 private:
  void add_band(int band) {
    std::unordered_map<std::string, std::size_t> index_of;
    std::vector<std::pair<Bigraph, Integer>> longer;
    const unsigned all = (1U << order_) - 1;
    for (const auto& [start, ways] : choices_) {
      poll_for_stop();
      // The first symbol goes to the first row. Exchanging the two rows gives the other half of the choices.
      for (unsigned symbols = 1; symbols < all; symbols += 2) {
        if (2 * std::popcount(symbols) != order_) continue;
        Bigraph graph = start;
        graph.flip(2 * band, symbols);
        graph.flip((2 * band) + 1, all ^ symbols);
        const auto [entry, is_new] = index_of.emplace(canonical_form(graph, 2 * (band + 1)), longer.size());
        if (is_new) longer.emplace_back(graph, 0);
        longer[entry->second].second += 2 * ways;
      }
    }
    choices_ = std::move(longer);
  }

  [[nodiscard]] std::string canonical_form(const Bigraph& graph, int rows) const {
    analysis::ColouredGraph coloured;
    coloured.add(0, order_);
    for (int r = 0; r < rows; ++r) {
      const int row = coloured.add(1);
      for (unsigned rest = graph.row(r); rest != 0; rest &= rest - 1) coloured.connect(row, std::countr_zero(rest));
    }
    return coloured.canonical_form();
  }

  // For so few graphs, taking out one more matching is quicker than making the next table.
  [[nodiscard]] Wide factorisations(const Bigraph& graph, int degree, Effort& effort) const {
    effort.spend();
    if (degree <= tabled_ + 1) return census_.factorisations(graph);
    MatchingLister lister;
    const Matchings& matchings = lister.through_edge(graph, order_, last_edge_);
    Wide sum = 0;
    for (std::size_t i = 0; i < matchings.size; ++i)
      sum += factorisations(graph ^ matchings.edges(i, order_), degree - 1, effort);
    return sum;
  }

  Census census_;
  int order_;
  int tabled_;  // the highest degree that the census weighs
  Rational share_;
  bool last_edge_;
  std::vector<std::pair<Bigraph, Integer>> choices_;  // each class, with its size
};

}  // namespace

Offer<ForecastCounter> two_row_counter(const LatinForm& form, CensusSettings settings) {
  constexpr int kLargest = 10;
  const auto height = form.order <= kLargest ? analysis::box_height(form) : std::nullopt;
  const auto share = height ? analysis::naming_share(form) : std::nullopt;
  if (!share || (height != 2 && height != form.order / 2) || form.order % 2 != 0)
    return tell("two-rows-for-sudoku",
                "it takes Sudoku grids to 10x10 with boxes of two rows, whose givens only relabel");
  return std::make_unique<TwoRowCounter>(form.order, *share, settings);
}

}  // namespace luoshu::engines::latin
