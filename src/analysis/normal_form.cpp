#include "analysis/normal_form.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace luoshu::analysis {
namespace {

using model::Expression;
using Operation = Expression::Kind;

// A constant plus multiples of terms, each of which is a cell or something that is not linear. A term whose multiple
// comes to 0 stays, since it may still be undefined.
struct Combination {
  std::map<Outline, Rational> terms;
  Rational constant;

  void add(const Combination& other, const Rational& factor) {
    for (const auto& [term, multiple] : other.terms) terms[term] += factor * multiple;
    constant += factor * other.constant;
  }

  // The size of its largest multiple.
  [[nodiscard]] Rational unit() const {
    Rational largest = 0;
    for (const auto& [term, multiple] : terms) largest = std::max<Rational>(largest, abs(multiple));
    return largest == 0 ? 1 : largest;
  }

  // What it adds, and what it takes away. Swapping the two changes its sign.
  [[nodiscard]] std::array<Outline, 2> sides(const Rational& unit = 1) const {
    std::array<std::vector<Outline>, 2> parts;
    for (const auto& [term, multiple] : terms) {
      Outline scaled = Outline::of("times " + Rational(abs(multiple) / unit).get_str(), {term});
      parts[multiple >= 0 ? 0 : 1].push_back(std::move(scaled));
    }
    if (constant != 0) parts[constant > 0 ? 0 : 1].push_back({Rational(abs(constant) / unit).get_str()});
    return {Outline::of("side", std::move(parts[0])), Outline::of("side", std::move(parts[1]))};
  }

  [[nodiscard]] Outline with_sign(std::string kind, const Rational& unit = 1) const {
    auto [added, taken] = sides(unit);
    added.kind = "added";
    return Outline::of(std::move(kind), {std::move(added), std::move(taken)});
  }

  [[nodiscard]] Outline either_sign(std::string kind, const Rational& unit = 1) const {
    auto [added, taken] = sides(unit);
    return Outline::of(std::move(kind), {std::move(added), std::move(taken)});
  }
};

class Normaliser {
 public:
  explicit Normaliser(const model::Cells& cells) : cells_(cells) {}

  [[nodiscard]] Outline truth(const Expression& node) const {
    if (node.kind == Operation::prime || node.kind == Operation::not_prime)
      return value(node.parts[0]).with_sign(node.kind == Operation::prime ? "prime" : "not prime");
    if (node.kind == Operation::all || node.kind == Operation::any) {
      std::vector<Outline> parts;
      for (const Expression& part : node.parts) {
        Outline inner = truth(part);
        if (part.kind == node.kind) std::ranges::move(inner.parts, std::back_inserter(parts));
        if (part.kind != node.kind) parts.push_back(std::move(inner));
      }
      return Outline::of(node.kind == Operation::all ? "and" : "or", std::move(parts));
    }
    const Combination gap = difference(node);
    if (node.kind == Operation::equal || node.kind == Operation::unequal)
      return gap.either_sign(node.kind == Operation::equal ? "=" : "!=", gap.unit());
    return gap.with_sign(node.kind == Operation::less ? "<" : "<=", gap.unit());
  }

  [[nodiscard]] Combination difference(const Expression& comparison) const {
    Combination gap = value(comparison.parts[0]);
    gap.add(value(comparison.parts[1]), -1);
    return gap;
  }

 private:
  static Combination only(Outline term) { return {{{std::move(term), 1}}}; }

  [[nodiscard]] Combination value(const Expression& node) const {
    switch (node.kind) {
      case Operation::number:
        return {{}, node.number.value()};
      case Operation::cell:
        return only({"cell", cells_[node.index]});
      case Operation::sum:
      case Operation::negative: {
        Combination total;
        for (const Expression& part : node.parts) total.add(value(part), node.kind == Operation::sum ? 1 : -1);
        return total;
      }
      case Operation::product:
        return product(node);
      case Operation::absolute:
        return only(value(node.parts[0]).either_sign("abs"));
      case Operation::reciprocal:
        return only(value(node.parts[0]).with_sign("reciprocal"));
      case Operation::remainder:
        return only(Outline::of("remainder",
                                {value(node.parts[0]).with_sign("of"), value(node.parts[1]).either_sign("modulo")}));
      case Operation::power: {
        const Combination base = value(node.parts[0]);
        const bool even = node.parts[1].number && Rational(*node.parts[1].number / 2).get_den() == 1;
        return only(Outline::of("power", {even ? base.either_sign("base") : base.with_sign("base"),
                                          value(node.parts[1]).with_sign("exponent")}));
      }
      default: {
        std::vector<Outline> parts;
        parts.reserve(node.parts.size());
        for (const Expression& part : node.parts) parts.push_back(value(part).with_sign("among"));
        return only(Outline::of(node.kind == Operation::least ? "min" : "max", std::move(parts)));
      }
    }
  }

  [[nodiscard]] Combination product(const Expression& node) const {
    Rational factor = 1;
    std::vector<Combination> others;
    for (const Expression& part : node.parts) {
      Combination inner = value(part);
      if (inner.terms.empty()) factor *= inner.constant;
      if (!inner.terms.empty()) others.push_back(std::move(inner));
    }
    std::vector<Outline> factors;
    for (const Combination& other : others) {
      const bool is_product =
          other.constant == 0 && other.terms.size() == 1 && other.terms.begin()->first.kind == "product";
      if (others.size() == 1) break;
      if (is_product) factor *= other.terms.begin()->second;
      if (is_product) std::ranges::copy(other.terms.begin()->first.parts, std::back_inserter(factors));
      if (!is_product) factors.push_back(other.with_sign("factor"));
    }
    if (others.empty()) return {{}, factor};
    Combination whole;
    whole.add(others.size() == 1 ? others[0] : only(Outline::of("product", std::move(factors))), factor);
    return whole;
  }

  const model::Cells& cells_;
};

}  // namespace

Outline Outline::of(std::string its_kind, std::vector<Outline> its_parts) {
  std::ranges::sort(its_parts, std::less{});
  return {std::move(its_kind), -1, std::move(its_parts)};
}

Outline Outline::moved(const model::Permutation& rearrangement) const {
  if (cell >= 0) return {kind, rearrangement[cell]};
  std::vector<Outline> images;
  images.reserve(parts.size());
  for (const Outline& part : parts) images.push_back(part.moved(rearrangement));
  return of(kind, std::move(images));
}

std::strong_ordering Outline::operator<=>(const Outline& other) const {
  if (const auto order = std::tie(cell, kind) <=> std::tie(other.cell, other.kind); std::is_neq(order)) return order;
  for (std::size_t i = 0; i < std::min(parts.size(), other.parts.size()); ++i) {
    if (const auto order = parts[i] <=> other.parts[i]; std::is_neq(order)) return order;
  }
  return parts.size() <=> other.parts.size();
}

Outline outline_of(const Expression& truth, const model::Cells& cells) { return Normaliser(cells).truth(truth); }

std::optional<LinearSum> linear_difference(const Expression& comparison, std::size_t cells) {
  if (comparison.kind < Operation::equal || comparison.kind > Operation::at_most) return std::nullopt;
  model::Cells places(cells);
  std::iota(places.begin(), places.end(), 0);
  const Combination gap = Normaliser(places).difference(comparison);
  LinearSum sum{std::vector<Rational>(cells), gap.constant};
  for (const auto& [term, multiple] : gap.terms) {
    if (term.cell < 0) return std::nullopt;
    sum.coefficients[term.cell] = multiple;
  }
  return sum;
}

}  // namespace luoshu::analysis
