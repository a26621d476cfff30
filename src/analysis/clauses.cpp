#include "analysis/clauses.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <luoshu/error.hpp>

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

// Longer lists are split, so that the clauses grow linearly with them.
constexpr std::size_t kLongestPairwise = 16;
constexpr std::size_t kMostLiterals = 300'000'000;

}  // namespace

void ClauseList::add(const std::vector<int>& clause) {
  literals.insert(literals.end(), clause.begin(), clause.end());
  literals.push_back(0);
  if (++clauses % 4096 == 0) poll_for_stop();
  if (literals.size() > kMostLiterals)
    throw OutOfReach(tell("too-many-literals", "the clauses would have more than 300 million literals"));
}

void ClauseList::at_most_one(const std::vector<int>& all) {
  std::deque<int> rest(all.begin(), all.end());
  while (rest.size() > kLongestPairwise) {
    // A helper stands for "one of the last few".
    std::vector<int> last(rest.end() - 5, rest.end());
    rest.resize(rest.size() - last.size());
    rest.push_front(++variables);
    last.push_back(-variables);
    add(last);
    at_most_one(last);
  }
  for (std::size_t j = 0; j < rest.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) add({-rest[i], -rest[j]});
  }
}

int ClauseList::both(int a, int b) {
  const int helper = ++variables;
  add({-helper, a});
  add({-helper, b});
  add({helper, -a, -b});
  return helper;
}

// 0 if no amount has that bit.
int ClauseList::bit_of(const Amounts& amounts, Wide least, int bit) {
  std::array<std::vector<int>, 2> with;
  for (const auto& [literal, amount] : amounts) with[((amount - least) >> bit) & 1].push_back(literal);
  if (with[1].size() <= 1) return with[1].empty() ? 0 : with[1][0];
  const int helper = ++variables;
  for (const int sign : {-1, 1}) {
    std::vector<int>& these = with[sign > 0 ? 1 : 0];
    for (const int literal : these) add({-literal, sign * helper});
    these.push_back(-sign * helper);
    add(these);
  }
  return helper;
}

// Column i holds bits that are worth 2^i. Returns the bits of their sum, with 0 for one that is never set.
std::vector<int> ClauseList::add_up(std::vector<std::vector<int>> columns) {
  std::vector<int> bits;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::deque<int> column(columns[i].begin(), columns[i].end());
    while (column.size() > 1) {
      const unsigned inputs = column.size() > 2 ? 3 : 2;
      const int sum = ++variables;
      const int carry = ++variables;
      for (unsigned set = 0; set < 1U << inputs; ++set) {
        std::array<std::vector<int>, 3> clause;  // unless just these hold; unless they all do; unless none does
        for (unsigned k = 0; k < inputs; ++k) {
          const bool member = ((set >> k) & 1) != 0;
          clause[0].push_back(member ? -column[k] : column[k]);
          if (member) clause[1].push_back(-column[k]);
          if (member) clause[2].push_back(column[k]);
        }
        const unsigned size = std::popcount(set);
        clause[0].push_back(size % 2 == 1 ? sum : -sum);
        clause[1].push_back(carry);
        clause[2].push_back(-carry);
        add(clause[0]);
        if (size == 2) add(clause[1]);
        if (size == inputs - 1) add(clause[2]);
        if (size == 1) add({carry, sum, clause[1][0]});
      }
      column.erase(column.begin(), column.begin() + inputs);
      column.push_back(sum);
      columns.resize(std::max(columns.size(), i + 2));
      columns[i + 1].push_back(carry);
    }
    bits.push_back(column.empty() ? 0 : column[0]);
  }
  return bits;
}

// The number is too large exactly if it has a bit that the bound lacks, and every higher one that the bound has.
void ClauseList::at_most(const std::vector<int>& bits, Wide bound, int sign) {
  std::vector<int> unless;
  for (int i = static_cast<int>(bits.size()) - 1; i >= 0; --i) {
    const bool allowed = (((bound >> std::min(i, 127)) & 1) != 0) == (sign > 0);
    if (bits[i] == 0 && allowed && sign > 0) return;
    if (bits[i] == 0 && !allowed && sign < 0) return add(unless);
    if (bits[i] == 0) continue;
    unless.push_back(-sign * bits[i]);
    if (allowed) continue;
    add(unless);
    unless.pop_back();
  }
}

void ClauseList::sum_between(const std::vector<Amounts>& terms, Wide low, Wide high) {
  std::vector<std::vector<int>> columns;
  Wide base = 0;
  Wide span = 0;
  for (const Amounts& amounts : terms) {
    if (amounts.empty()) return;  // it has made a clause that cannot hold
    const auto [least, most] = std::ranges::minmax(amounts, {}, &Amounts::value_type::second);
    base = checked_add(base, least.second);
    span = checked_add(span, most.second - least.second);
    for (int bit = 0; (most.second - least.second) >> bit != 0; ++bit) {
      columns.resize(std::max<std::size_t>(columns.size(), bit + 1));
      if (const int literal = bit_of(amounts, least.second, bit); literal != 0) columns[bit].push_back(literal);
    }
  }
  low = std::max<Wide>(checked_add(low, -base), 0);
  high = std::min(checked_add(high, -base), span);
  if (low > high) return add({});
  const std::vector<int> bits = add_up(std::move(columns));
  at_most(bits, high, 1);
  at_most(bits, low, -1);
}

}  // namespace luoshu::analysis
