// Bimagic squares whose order is a power p^k of a prime, by Tarry's idea of linear forms.
//
// Write the row and the column with k digits each in base p, and let each of the 2k digits of the value be a linear
// form in those digits, modulo p. A square is a sum of products of two digits. So a line has the right sum of squares
// if any two of the forms take every pair of values equally often along it, which is so unless one is a multiple of
// the other there. A short search finds 2k such forms. There is room for them at every such order but 4 and 8. At 8,
// the search lets forms agree along the diagonals, and looks for an arrangement in which the errors cancel.
#include <algorithm>
#include <array>

#include "model/constructions/constructions.hpp"
#include "model/constructions/finite_field.hpp"

namespace luoshu::model {
namespace {

class FormFinder {
 public:
  // A form's coefficients of the row's digits and of the column's, each written as one number.
  using Form = std::array<int, 2>;

  explicit FormFinder(PrimePower order) : order_(order), n_(order.value()), is_crowded_(n_ == 8) {}

  bool extend(int from) {
    if (std::ssize(forms_) == 2 * order_.exponent) return !is_crowded_ || mend_diagonals();
    for (int code = from; code < n_ * n_; ++code) {
      const Form form{code / n_, code % n_};
      if (!is_new_on_every_line(form)) continue;
      forms_.push_back(form);
      if (are_independent() && extend(is_crowded_ ? 0 : code + 1)) return true;
      forms_.pop_back();
    }
    return false;
  }

  [[nodiscard]] Value value_at(int r, int c) const {
    Value value = 0;
    for (const auto& [of_row, of_column] : forms_)
      value = (value * order_.prime) + ((order_.dot(of_row, r) + order_.dot(of_column, c)) % order_.prime);
    return value ^ flipped_;
  }

 private:
  // Flipping some bits of every value does the rows and columns no harm.
  bool mend_diagonals() {
    const auto excess = [&](bool main) {
      Value squares = 0;  // n times those along the diagonal, less those of all the values
      for (int r = 0; r < n_; ++r)
        squares += n_ * value_at(r, main ? r : n_ - 1 - r) * value_at(r, main ? r : n_ - 1 - r);
      for (Value value = 0; value < Value{n_} * n_; ++value) squares -= value * value;
      return squares;
    };
    for (flipped_ = 0; flipped_ < n_ * n_; ++flipped_) {
      if (excess(true) == 0 && excess(false) == 0) return true;
    }
    return false;
  }
  // On a column, a row, the main diagonal and the other one.
  [[nodiscard]] std::array<int, 4> on_lines(const Form& form) const {
    return {form[0], form[1], order_.add(form[0], form[1]),
            order_.add(form[0], order_.times(order_.prime - 1, form[1]))};
  }

  [[nodiscard]] bool is_new_on_every_line(const Form& form) const {
    const auto own = on_lines(form);
    if (std::ranges::count(own, 0) > 0) return false;
    return std::ranges::none_of(forms_, [&](const Form& earlier) {
      const auto theirs = on_lines(earlier);
      for (int factor = 1; factor < order_.prime; ++factor) {
        for (int line = 0; line < (is_crowded_ ? 2 : 4); ++line) {
          if (order_.times(factor, theirs[line]) == own[line]) return true;
        }
      }
      return false;
    });
  }

  // Then every value comes once. This is Gaussian elimination, with each form as one number of 2k digits.
  [[nodiscard]] bool are_independent() const {
    const PrimePower both{order_.prime, 2 * order_.exponent};
    std::vector<int> basis;
    for (const Form& form : forms_) {
      int rest = (form[0] * n_) + form[1];
      for (const int earlier : basis) {
        int least = rest;
        for (int factor = 1; factor < both.prime; ++factor)
          least = std::min(least, both.add(rest, both.times(factor, earlier)));
        rest = least;
      }
      if (rest == 0) return false;
      basis.push_back(rest);
    }
    return true;
  }

  PrimePower order_;
  int n_;
  bool is_crowded_;
  std::vector<Form> forms_;
  int flipped_ = 0;
};

}  // namespace

std::optional<Square> bimagic(int n) {
  const std::vector<PrimePower> factors = prime_powers(n);
  if (factors.size() != 1 || factors[0].exponent < 2 || n == 4) return std::nullopt;
  FormFinder finder(factors[0]);
  if (!finder.extend(0)) return std::nullopt;
  return tabulate(n, n, [&](int r, int c) { return finder.value_at(r, c); });
}

}  // namespace luoshu::model
