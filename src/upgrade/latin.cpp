#include "upgrade/latin.hpp"

#include <cmath>

#include "engines/latin/latin.hpp"
#include "engines/latin/placements/placements.hpp"

namespace luoshu::upgrade {
namespace {

// These stand apart from the live functions of the same names, which may be tuned.
namespace frozen {

double log_factorial(int n) {
  double sum = 0;
  for (int i = 2; i <= n; ++i) sum += std::log(i);
  return sum;
}

double log_binomial(int n, int k) { return log_factorial(n) - log_factorial(k) - log_factorial(n - k); }

double estimated_classes(int order, int degree) {
  const double matrices = (2 * order * log_binomial(order, degree)) - log_binomial(order * order, order * degree) - 0.5;
  const double plain = std::exp(matrices - (2 * log_factorial(order))) / 2;
  return std::min(degree, order - degree) < 2 ? 1 : order + (plain * (std::min(degree, order - degree) == 3 ? 4 : 1.3));
}

}  // namespace frozen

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
    double placements = 0;
    double classes = 0;
  };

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
        int probes = 0;
        for (; probes < kProbes || (total == 0 && probes < 20 * kProbes); ++probes)
          std::apply(consider, board_.probe(symbol, free, board_.fresh(symbol), random));
        const double placements = total / probes;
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
    if (first + 1 >= n) return 1e-7;
    if (levels[first].placements * (n - first) > 2e7) return HUGE_VAL;
    double seconds = 5e-6 + (2e-7 * words_ * levels[first].placements * (n - first));
    double nodes = 1;
    for (int symbol = first; symbol + 2 < n; ++symbol) {
      nodes *= levels[symbol].placements;
      seconds += nodes * (1.5e-8 + (n - symbol > 4 ? 1e-9 * words_ * levels[symbol].placements * (n - symbol) : 0));
    }
    return seconds;
  }

  void plan(const LatinForm& form) {
    const std::vector<Level> levels = sample_levels();
    const double per_form = (form.plain() ? 2e-7 : 6e-7) * form.order * form.order;
    double classes = 1;
    double merging = 0;
    seconds_ = seconds_to_finish(levels, 0);
    for (int merged = 1; merged + 1 < board_.symbols(); ++merged) {
      merging += classes * levels[merged - 1].placements * per_form;
      classes *= levels[merged - 1].classes / (merged > 1 && board_.fresh(merged - 2) ? 1.5 : 1);
      if (form.plain()) {
        const int degree = board_.symbols() - merged;
        double graphs = frozen::estimated_classes(form.order, degree);
        for (int later = merged; later < board_.symbols(); ++later)
          graphs *= std::pow(form.order * degree, board_.givens(later));
        classes = std::min(classes, graphs);
      }
      if (classes > 4e6) break;
      if (const double seconds = merging + (classes * seconds_to_finish(levels, merged)); seconds < seconds_)
        std::tie(seconds_, merged_) = std::pair(seconds, merged);
    }
  }

  Board<4> board_;
  int words_;
  int merged_ = 0;
  double seconds_ = 0;
};

PlacementSettings placement_settings(const LatinForm& form, bool mirrored) {
  PlacementSettings best;
  double seconds = 0;
  for (int role = 0; role < (form.plain() && !form.givens.empty() ? 3 : 1); ++role) {
    const Model model(arranged(form, role, mirrored));
    if (role > 0 && model.seconds() >= seconds) continue;
    seconds = model.seconds();
    best = {role, mirrored, model.merged(), seconds > 0.05};
  }
  return best;
}

Split runs_of_classes(const std::deque<GraphClass>& classes, std::vector<std::vector<std::uint32_t>>& members) {
  const auto block = std::max<std::size_t>({1, std::min<std::size_t>(classes.size() / 256, 64), classes.size() >> 16});
  Split split{.units = (classes.size() + block - 1) / block};
  members.resize(split.units);
  for (std::uint32_t i = 0; i < classes.size(); ++i) {
    members[i / block].push_back(i);
    for (const std::uint64_t word : classes[i].graph.words) split.digest = combine(split.digest, word);
  }
  return split;
}

}  // namespace

std::unique_ptr<Counter> open_latin(const model::Puzzle& puzzle, std::string_view method) {
  const bool places = method == "graphs-placements/1" || method == "graphs-placements-mirrored/1";
  if (!places && method != "graphs/1" && method != "graphs-relabelled/1") return nullptr;
  const LatinForm form = analysis::latin_form(analysis::Problem(puzzle)).value();
  if (places) return placement_counter(form, placement_settings(form, method != "graphs-placements/1"));
  CensusSettings settings =
      method == "graphs/1" ? CensusSettings{} : CensusSettings{.invariant = {.salt = 0x5A17}, .last_edge = true};
  settings.find_classes = classes_in_order;
  settings.share_out = runs_of_classes;
  return census_counter(form, settings).taken;
}

}  // namespace luoshu::upgrade
