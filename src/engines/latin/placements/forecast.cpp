// A model of what placing symbols costs. It may be tuned freely.
#include <cmath>

#include "engines/latin/common/bigraph.hpp"
#include "engines/latin/placements/placements.hpp"

namespace luoshu::engines::latin {
namespace {

constexpr double kMostStates = 4e6;
constexpr double kLongestList = 2e7;

class Model {
 public:
  using Set = Bits<4>;

  explicit Model(const Arrangement& arrangement) : board_(arrangement.layout), words_(arrangement.words) {
    if (board_.possible()) plan(arrangement.form);
  }

  [[nodiscard]] int merged() const { return merged_; }
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  struct Level {
    double placements = 0;  // of this symbol
    double classes = 0;     // how many of them differ under the symmetries that keep the symbol
  };

  // Means along a few random ways of filling the square.
  [[nodiscard]] std::vector<Level> sample_levels() const {
    constexpr int kWays = 4;
    constexpr int kProbes = 100;
    std::vector<Level> levels(board_.symbols());
    std::vector<int> samples(board_.symbols());
    Random random(1);
    for (int way = 0; way < kWays; ++way) {
      Set free = board_.everything();
      double symmetries = 2;
      for (int symbol = 0; symbol + 1 < board_.symbols(); ++symbol) {
        poll_for_stop();
        double total = 0;
        Set picked;
        const auto consider = [&](const Set& placement, double ways) {
          total += ways;
          if (random.fraction() * total < ways) picked = placement;
        };
        // Rare placements need more probes.
        int probes = 0;
        for (; probes < kProbes || (total == 0 && probes < 20 * kProbes); ++probes)
          std::apply(consider, board_.probe(symbol, free, board_.fresh(symbol), random));
        const double placements = total / probes;
        // Anchoring a fresh symbol has already used some of the symmetry.
        const double unanchored = placements * (board_.fresh(symbol) ? board_.symbols() - symbol : 1);
        if (symmetries > 1) symmetries = board_.graph(symbol, free, true).automorphisms().order.get_d();
        levels[symbol].placements += placements;
        levels[symbol].classes += std::min(placements, 4 + (2 * unanchored / symmetries));
        ++samples[symbol];
        if (total == 0) break;
        free &= ~picked;
      }
    }
    for (std::size_t i = 0; i < levels.size(); ++i)
      levels[i] = {levels[i].placements / std::max(samples[i], 1), levels[i].classes / std::max(samples[i], 1)};
    return levels;
  }

  [[nodiscard]] double seconds_to_finish(const std::vector<Level>& levels, int first) const {
    const int n = board_.symbols();
    if (first + 1 >= n) return cost::kLastSymbol;
    if (levels[first].placements * (n - first) > kLongestList) return HUGE_VAL;
    double seconds = cost::kPlacementList + (cost::kListedWord * words_ * levels[first].placements * (n - first));
    double nodes = 1;
    for (int symbol = first; symbol + 2 < n; ++symbol) {
      nodes *= levels[symbol].placements;
      seconds +=
          nodes * (cost::kPlacementNode +
                   (n - symbol > 4 ? cost::kFilteredWord * words_ * levels[symbol].placements * (n - symbol) : 0));
    }
    return seconds;
  }

  // Chooses how many symbols to merge.
  void plan(const LatinForm& form) {
    const std::vector<Level> levels = sample_levels();
    const double per_form = (form.plain() ? cost::kPlainFormCell : cost::kRuledFormCell) * form.order * form.order;
    double classes = 1;
    double merging = 0;
    seconds_ = seconds_to_finish(levels, 0);
    for (int merged = 1; merged + 1 < board_.symbols(); ++merged) {
      merging += classes * levels[merged - 1].placements * per_form;
      // Fresh symbols can have been placed in any order.
      classes *= levels[merged - 1].classes / (merged > 1 && board_.fresh(merged - 2) ? 1.5 : 1);
      if (form.plain()) {
        const int degree = board_.symbols() - merged;
        double graphs = estimated_classes(form.order, degree);
        for (int later = merged; later < board_.symbols(); ++later)
          graphs *= std::pow(form.order * degree, board_.givens(later));
        classes = std::min(classes, graphs);
      }
      if (classes > kMostStates) break;
      if (const double seconds = merging + (classes * seconds_to_finish(levels, merged)); seconds < seconds_)
        std::tie(seconds_, merged_) = std::pair(seconds, merged);
    }
  }

  Board<4> board_;
  int words_;
  int merged_ = 0;
  double seconds_ = 0;
};

}  // namespace

std::pair<PlacementSettings, double> forecast_placements(const LatinForm& form, bool mirrored) {
  // In a plain square, rows or columns can play the part of the symbols.
  PlacementSettings best;
  double seconds = 0;
  for (int role = 0; role < (form.plain() && !form.givens.empty() ? 3 : 1); ++role) {
    const Model model(arranged(form, role, mirrored));
    if (role > 0 && model.seconds() >= seconds) continue;
    seconds = model.seconds();
    best = {role, mirrored, model.merged(), seconds > 0.05};
  }
  return {best, seconds};
}

}  // namespace luoshu::engines::latin
