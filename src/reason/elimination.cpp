// Finds what the sums decide together, by Gaussian elimination on the blanks.
#include <algorithm>
#include <numeric>

#include "base/stop.hpp"
#include "reason/combinations.hpp"

namespace luoshu::reason {
namespace {

constexpr int kMostUnknowns = 1024;
// In a grid this small, there is time to look for the plainest proof of all.
constexpr int kMostCellsPolished = 25;

// Rows are sparse. Beside its unknowns, a row may hold the multiples of the sums that it was made from: those count as
// unknowns after all the real ones, which are never pivots.
using Row = std::map<int, Rational>;

class Elimination {
 public:
  // `unknown` is by cell, and then by common total.
  Elimination(const Structure& rules, const std::vector<bool>& unknown, const std::vector<int>& sums, bool with_proofs)
      : first_multiple_(static_cast<int>(unknown.size())) {
    for (const int index : sums) {
      poll_for_stop();
      const Line& line = rules.lines[index];
      Row row;
      for (std::size_t place = 0; place < line.cells.size(); ++place) {
        if (unknown[line.cells[place]] && line.weights[place] != 0)
          row[line.cells[place]] = to_integer(line.weights[place]);
      }
      if (line.common >= 0 && unknown[rules.cells() + line.common])
        row[rules.cells() + line.common] = to_integer(-line.share);
      if (with_proofs) row[first_multiple_ + index] = 1;
      add(std::move(row));
    }
  }

  [[nodiscard]] bool decides(int unknown) const {
    const auto found = by_pivot_.find(unknown);
    return found != by_pivot_.end() && std::next(found->second.begin()) == found->second.lower_bound(first_multiple_);
  }

  [[nodiscard]] Combination proof(int unknown) const {
    const Row& row = by_pivot_.at(unknown);
    Integer denominator = 1;
    for (const auto& [column, factor] : row) denominator = lcm(denominator, factor.get_den());
    Combination combination;
    for (auto term = row.lower_bound(first_multiple_); term != row.end(); ++term) {
      const auto multiple = scale(term->second, denominator);
      if (!multiple) refuse_overflow();
      combination.lines.emplace_back(term->first - first_multiple_, *multiple);
    }
    return combination;
  }

 private:
  static void cancel(int pivot, const Row& by, Row& row) {
    if (!row.contains(pivot)) return;
    const Rational factor = row.at(pivot);
    for (const auto& [column, entry] : by) {
      row[column] -= factor * entry;
      if (row[column] == 0) row.erase(column);
    }
  }

  void add(Row row) {
    for (const auto& [pivot, other] : by_pivot_) cancel(pivot, other, row);
    if (row.empty() || row.begin()->first >= first_multiple_) return;
    const auto [pivot, lead] = *row.begin();
    for (auto& [column, entry] : row) entry /= lead;
    for (auto& [other_pivot, other] : by_pivot_) cancel(pivot, row, other);
    by_pivot_[pivot] = std::move(row);
  }

  int first_multiple_;
  std::map<int, Row> by_pivot_;
};

// Does without each filled cell, and then without each sum, wherever the target is decided all the same.
std::pair<Combination, std::ptrdiff_t> plain_proof(const Structure& rules, std::vector<bool> unknown,
                                                   std::vector<int> sums, int target) {
  const auto is_decided = [&] { return Elimination(rules, unknown, sums, false).decides(target); };
  for (Cell cell = 0; rules.cells() <= kMostCellsPolished && cell < rules.cells(); ++cell) {
    if (unknown[cell]) continue;
    unknown[cell] = true;
    unknown[cell] = is_decided();
  }
  for (auto last = std::ssize(sums) - 1; rules.cells() <= kMostCellsPolished && last >= 0; --last) {
    const int spared = sums[last];
    sums.erase(sums.begin() + last);
    if (!is_decided()) sums.insert(sums.begin() + last, spared);
  }
  const Combination proof = Elimination(rules, unknown, sums, true).proof(target);
  constexpr int kLinesWorthACell = 2;
  return {proof, std::ssize(proof.lines) +
                     (kLinesWorthACell * std::count(unknown.begin(), unknown.begin() + rules.cells(), false))};
}

}  // namespace

std::vector<Decided> decided_by_sums(const Structure& rules, const Progress& progress, bool with_proof) {
  std::vector<bool> unknown;
  for (Cell cell = 0; cell < rules.cells(); ++cell) unknown.push_back(progress.is_blank(cell));
  for (const auto& total : progress.totals) unknown.push_back(!total);
  if (std::ranges::count(unknown, true) > kMostUnknowns) return {};
  std::vector<int> sums;
  for (int line = 0; line < std::ssize(rules.lines); ++line) {
    if (rules.lines[line].kind == Line::Kind::sum) sums.push_back(line);
  }
  const Elimination all(rules, unknown, sums, false);
  std::vector<Decided> decided;
  for (int target = 0; target < std::ssize(unknown); ++target) {
    if (all.decides(target)) decided.push_back({target});
  }
  if (!with_proof || decided.empty()) return decided;
  if (rules.cells() > kMostCellsPolished) decided.resize(1);
  std::optional<std::pair<Decided, std::ptrdiff_t>> best;
  for (const Decided& each : decided) {
    auto [proof, length] = plain_proof(rules, unknown, sums, each.cell);
    if (!best || length < best->second) best = {{each.cell, std::move(proof)}, length};
  }
  return {best->first};
}

}  // namespace luoshu::reason
