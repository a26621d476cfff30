#include <algorithm>
#include <set>

#include "base/random.hpp"
#include "engines/latin/latin.hpp"

namespace luoshu::engines::latin {
namespace {

// All k x n rectangles are k! m(B) for each labelled graph B of degree k. A square is a rectangle of
// half the height, and one on the complement.
class RectangleCounter final : public ForecastCounter {
 public:
  RectangleCounter(int rows, int order, Rational share, CensusSettings settings)
      : census_(order, settings),
        settings_(settings),
        order_(order),
        whole_(rows >= order - 1),
        degree_(whole_ ? order / 2 : rows),
        share_(std::move(share)) {}

  [[nodiscard]] double forecast() const override {
    const double own = 2 * last_degree() > order_ && !whole_ ? 0 : census_.seconds_to_generate(last_degree());
    return census_.seconds_to_weigh(last_degree() - 1) + own +
           (estimated_classes(order_, degree_) * census_.seconds_to_factorise(last_degree()));
  }

  Split prepare(Stages& stages) override {
    census_.require_memory(degree_, stages);
    census_.weighed(std::max(last_degree() - 1, 0), stages);
    classes_ = &census_.classes(degree_, stages).classes;
    relabellings_ = 2 * factorial(order_) * factorial(order_);
    Split split = settings_.share_out != nullptr ? settings_.share_out(*classes_, members_) : fill_buckets();
    split.reduction.scales = {share_ * factorial(degree_) * factorial(whole_ ? order_ - degree_ : 0)};
    return split;
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    Integer total = 0;
    for (const std::uint32_t i : members_[unit]) {
      effort.spend();
      poll_for_stop();
      const GraphClass& known = (*classes_)[i];
      total += relabellings_ / to_integer(known.automorphisms) * term(known);
    }
    return {total};
  }

 private:
  [[nodiscard]] int last_degree() const { return whole_ ? order_ - degree_ : degree_; }

  // The digest, here and in the halving below, is part of the method's number.
  Split fill_buckets() {
    Split split{.units = settings_.buckets};
    members_.resize(split.units);
    each_digest(*classes_, order_, settings_.invariant, [&](std::size_t index, std::uint64_t digest) {
      members_[scramble(digest) % split.units].push_back(static_cast<std::uint32_t>(index));
      split.digest += digest;
    });
    return split;
  }

  [[nodiscard]] Integer term(const GraphClass& known) const {
    if (!whole_) return to_integer(census_.factorisations(known.graph));
    const Bigraph rest = complement(known.graph, order_);
    if (last_degree() > degree_) return to_integer(known.factorisations) * to_integer(census_.factorisations(rest));
    // A class and its complement have the same term. The one with the lower digest takes both.
    Batch both;
    both.reserve_more(2);
    both.push(known.graph);
    both.push(rest);
    std::vector<std::uint64_t> digests;
    settings_.invariant.apply(both, order_, digests);
    if (digests[0] > digests[1]) return 0;
    return (digests[0] < digests[1] ? 2 : 1) * to_integer(census_.factorisations(known.graph)) *
           to_integer(census_.factorisations(rest));
  }

  Census census_;
  CensusSettings settings_;
  int order_;
  bool whole_;  // a square, or all but its last row
  int degree_;
  Rational share_;
  const std::deque<GraphClass>* classes_ = nullptr;
  Integer relabellings_;
  std::vector<std::vector<std::uint32_t>> members_;  // by unit
};

// The d rows that whole given rows leave are a 1-factorisation of one graph, in any of d! orders.
class CompletionCounter final : public ForecastCounter {
 public:
  CompletionCounter(const Bigraph& left, int order, Integer orders, CensusSettings settings)
      : census_(order, settings), left_(left), degree_(std::popcount(left.row(0))), orders_(std::move(orders)) {}

  [[nodiscard]] double forecast() const override {
    return census_.seconds_to_weigh(degree_ - 1) + census_.seconds_to_factorise(degree_);
  }

  Split prepare(Stages& stages) override {
    census_.require_memory(degree_ - 1, stages);
    census_.weighed(std::max(degree_ - 1, 0), stages);
    return scaled_split(1, orders_);
  }

  [[nodiscard]] Counts count(std::uint64_t /*unit*/, Effort& /*effort*/) const override {
    return {to_integer(census_.factorisations(left_))};
  }

 private:
  Census census_;
  Bigraph left_;
  int degree_;
  Integer orders_;
};

// Other givens may lie in one column, where they only say which row goes where.
std::unique_ptr<ForecastCounter> whole_rows_counter(const LatinForm& form, const CensusSettings& settings) {
  const int n = form.order;
  std::vector<int> given_in_row(n);
  for (const analysis::Triple& given : form.givens) ++given_in_row[given[0]];
  Bigraph left = complement({}, n);
  std::set<int> other_columns;
  int others = 0;
  for (const auto& [row, column, symbol] : form.givens) {
    if (given_in_row[row] == n) {
      left.flip(column, 1U << symbol);
    } else {
      other_columns.insert(column);
      ++others;
    }
  }
  if (other_columns.size() > 1) return nullptr;
  return std::make_unique<CompletionCounter>(left, n, factorial(std::popcount(left.row(0)) - others), settings);
}

}  // namespace

Offer<ForecastCounter> census_counter(const LatinForm& form, CensusSettings settings) {
  if (form.rows == 1 || (form.rows == 2 && form.order > kLargestOrder))
    return tell("census-few-rows", "so few rows need no tables");
  if (const auto share = analysis::relabelling_share(form))
    return std::make_unique<RectangleCounter>(form.rows, form.order, *share, settings);
  for (int role = 0; role < 3 && form.plain() && form.square() && form.order <= kLargestOrder; ++role) {
    if (auto counter = whole_rows_counter(form.conjugate(role), settings)) return counter;
  }
  return tell("census-givens",
              "its tables take only givens that relabel, or whole rows, columns or symbols of a square");
}

}  // namespace luoshu::engines::latin
