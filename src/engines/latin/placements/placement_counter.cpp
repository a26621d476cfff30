// Places one whole symbol at a time. What remains to be done depends only on the cells still free, so
// for the first symbols, states with isomorphic remainders are merged by nauty. Below that it lists
// each symbol's placements as bit masks and counts the exact covers.
#include <fmt/format.h>

#include <unordered_map>

#include "engines/latin/placements/exact_cover.hpp"
#include "engines/latin/placements/placements.hpp"

namespace luoshu::engines::latin {
namespace {

template <int Words>
class PlacementCounter final : public Counter {
 public:
  using Set = Bits<Words>;

  PlacementCounter(Arrangement arrangement, PlacementSettings settings)
      : board_(std::move(arrangement.layout)),
        share_(std::move(arrangement.share)),
        merged_(std::max(0, std::min(settings.merged, board_.symbols() - 1))),
        sliced_(settings.sliced) {}

  Split prepare(Stages& stages) override {
    if (board_.possible()) states_ = {{board_.everything(), 1}};
    for (int symbol = 0; symbol < merged_; ++symbol) merge_placements(symbol, stages);
    slices_ = states_.size() < 32 && sliced_ ? 16 : 1;
    Split split = scaled_split(states_.size() * slices_, share_);
    for (int symbol = board_.symbols() - 1; symbol >= 0 && board_.fresh(symbol); --symbol)
      split.reduction.scales[0] *= board_.symbols() - symbol;
    for (const State& state : states_) {
      for (const std::uint64_t word : state.free.words) split.digest = combine(split.digest, word);
    }
    return split;
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const State& state = states_[unit / slices_];
    if (merged_ + 1 >= board_.symbols()) return {unit % slices_ == 0 ? state.ways : 0};
    // A symbol with givens is one more thing to cover. The others are counted in one order only.
    std::vector<Set> options;
    Set items = state.free;
    Set anchors = state.free & board_.first_group();
    for (int symbol = merged_; symbol < board_.symbols() && (symbol == merged_ || !board_.fresh(symbol - 1));
         ++symbol) {
      const Set own = board_.fresh(symbol) ? Set{} : Set::only(board_.everything().size() + symbol);
      items |= own;
      if (board_.given_in_first_group(symbol)) anchors |= own;
      board_.each_placement(symbol, state.free, false, effort,
                            [&](const Set& placement) { options.push_back(placement | own); });
    }
    // Otherwise more symbols than there are could pass for ones without givens.
    const Set urgent = board_.fresh(board_.symbols() - 1) ? items & ~state.free : Set{};
    return {state.ways *
            to_integer(ExactCover<Words>(anchors, urgent, effort).count(options, items, unit % slices_, slices_))};
  }

 private:
  struct State {
    Set free;
    Integer ways;
  };

  // The first of each class, in the order met.
  struct Classes {
    void add(std::string form, const State& state) {
      const auto [entry, is_new] = index_of.emplace(std::move(form), states.size());
      if (is_new) states.push_back({state.free, 0});
      states[entry->second].ways += state.ways;
    }
    std::unordered_map<std::string, std::size_t> index_of;
    std::vector<State> states;
  };

  void merge_placements(int symbol, Stages& stages) {
    Classes all;
    stages.run(tell("stage-placing", "placing symbol {symbol}", symbol + 1), states_.size(),
               [&](std::uint64_t unit, Effort& effort) -> Stages::Fold {
                 const State& state = states_[unit];
                 Classes own;
                 board_.each_placement(symbol, state.free, board_.fresh(symbol), effort, [&](const Set& placement) {
                   const Set free = state.free & ~placement;
                   own.add(board_.graph(symbol + 1, free, false).canonical_form(), {free, state.ways});
                 });
                 return [&all, found = std::move(own)] {
                   std::vector<const std::string*> forms(found.states.size());
                   for (const auto& [form, index] : found.index_of) forms[index] = &form;
                   for (std::size_t i = 0; i < forms.size(); ++i) all.add(*forms[i], found.states[i]);
                 };
               });
    states_ = std::move(all.states);
  }

  Board<Words> board_;
  Rational share_;
  int merged_;
  bool sliced_;
  std::vector<State> states_;
  std::size_t slices_ = 1;
};

// Left and right swapped, and the symbols in reverse.
LatinForm mirror_image(LatinForm form) {
  const int last = form.order - 1;
  const auto mirror = [&](Cell& cell) { cell += last - (2 * (cell % form.order)); };
  for (auto& [row, column, symbol] : form.givens) std::tie(column, symbol) = std::pair(last - column, last - symbol);
  for (Cells& cells : form.more_groups) std::ranges::for_each(cells, mirror);
  for (auto& [a, b] : form.equal) {
    mirror(a);
    mirror(b);
  }
  return form;
}

}  // namespace

bool fits_placements(const LatinForm& form) {
  const std::int64_t cells = std::int64_t{form.order} * form.order;
  return form.square() && std::min(cells - std::ssize(form.givens) + form.order, cells) <= Bits<4>::kCapacity;
}

Arrangement arranged(const LatinForm& whole, int role, bool mirrored) {
  LatinForm form = (mirrored ? mirror_image(whole) : whole).conjugate(role);
  // Givens that only name symbols would hide symmetry.
  const auto naming = analysis::naming_share(form);
  if (naming) form.givens.clear();
  Layout layout(form);
  const std::size_t items =
      layout.open.size() + std::ranges::count_if(layout.symbols, [](const Cells& givens) { return !givens.empty(); });
  const int words = items <= Bits<2>::kCapacity ? 2 : 4;
  return {std::move(form), naming.value_or(1), std::move(layout), items <= Bits<1>::kCapacity ? 1 : words};
}

std::unique_ptr<Counter> placement_counter(const LatinForm& form, PlacementSettings settings) {
  Arrangement arrangement = arranged(form, settings.role, settings.mirrored);
  if (arrangement.words == 1) return std::make_unique<PlacementCounter<1>>(std::move(arrangement), settings);
  if (arrangement.words == 2) return std::make_unique<PlacementCounter<2>>(std::move(arrangement), settings);
  return std::make_unique<PlacementCounter<4>>(std::move(arrangement), settings);
}

}  // namespace luoshu::engines::latin
