#include "model/domain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace luoshu::model {

Domain Domain::range(Value first, Value step, std::int64_t size, Notation notation) {
  Domain domain;
  domain.first_ = first;
  domain.step_ = size > 1 ? step : 1;
  domain.size_ = size;
  domain.notation = std::move(notation);
  return domain;
}

Domain Domain::list(std::vector<Value> values, Notation notation) {
  std::ranges::sort(values);
  std::vector<Value> distinct;
  std::vector<int> copies;
  Value step = 0;
  for (const Value value : values) {
    if (distinct.empty() || distinct.back() != value) {
      distinct.push_back(value);
      copies.push_back(0);
    }
    ++copies.back();
    step = std::gcd(step, value - values.front());
  }
  Domain domain = range(values.front(), step, std::ssize(distinct), std::move(notation));
  if (distinct.size() < values.size()) domain.copies_ = std::move(copies);
  if (domain[domain.size_ - 1] != distinct.back()) domain.listed_ = std::move(distinct);
  return domain;
}

Domain Domain::of_symbols(std::vector<std::string> symbols) {
  const auto size = std::ssize(symbols);
  return range(0, 1, size, {.symbols = std::move(symbols)});
}

Domain Domain::unbounded(Kind kind) {
  Domain domain;
  domain.kind_ = kind;
  domain.repeats = true;
  return domain;
}

bool Domain::contains(Value value) const {
  if (value == kBlank) return false;
  if (finite()) return index_of(value).has_value();
  return kind_ == Kind::rationals || (value % notation.denominator == 0 && value >= floor().value_or(value));
}

std::optional<std::int64_t> Domain::index_of(Value value) const {
  const std::int64_t index = lower_bound(value);
  if (index == size_ || (*this)[index] != value) return std::nullopt;
  return index;
}

std::int64_t Domain::lower_bound(Wide value) const {
  if (value <= first_) return 0;
  if (value > (*this)[size_ - 1]) return size_;
  const auto wanted = static_cast<Value>(value);
  if (!listed_.empty()) return std::ranges::lower_bound(listed_, wanted) - listed_.begin();
  return step_ == 1 ? wanted - first_ : divide_up(wanted - first_, step_);
}

std::int64_t Domain::total_copies() const {
  return copies_.empty() ? size_ : std::accumulate(copies_.begin(), copies_.end(), std::int64_t{0});
}

void Domain::forbid_repeats() {
  repeats = false;
  copies_.clear();
}

std::string Domain::describe() const {
  if (floor()) return kind_ == Kind::positive ? "positive" : "non-negative";
  if (!finite()) return kind_ == Kind::integers ? "integers" : "rationals";
  const std::string last = notation.spell((*this)[size_ - 1]);
  if (evenly_spaced() && copies_.empty() && notation.symbols.empty() && size_ > 2) {
    const std::string step = step_ == notation.denominator ? "" : ':' + notation.spell(step_);
    return fmt::format("{}..{}{}", notation.spell(first_), last, step);
  }
  constexpr std::size_t kMostShown = 36;
  std::vector<std::string> shown;
  for (std::int64_t i = 0; i < size_; ++i) {
    if (shown.size() + copies(i) > kMostShown) {
      shown.push_back("...," + last);
      break;
    }
    shown.insert(shown.end(), copies(i), notation.spell((*this)[i]));
  }
  return fmt::format("{}", fmt::join(shown, ","));
}

}  // namespace luoshu::model
