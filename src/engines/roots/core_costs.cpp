#include "engines/roots/core_costs.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/number.hpp"

namespace luoshu::engines::roots {
namespace {

Integer cost_of_visiting(int n, int order, int poles, int simple) {
  return binomial(order - poles, simple) * (n - simple - poles + 6);
}

Integer cost_of_expanding(int n, int order, int poles, int simple, bool triple) {
  const int parts = poles + (triple ? 2 : 0);
  return (binomial(n + parts - 1, n) * 2 * simple + 4 * n * poles) * (order - poles);
}

// For the cores whose multiplicities begin with `times`, which fall.
double products_from(int n, int order, std::vector<int>& times, double cores) {
  const auto poles = static_cast<int>(times.size());
  const int simple = n - std::reduce(times.begin(), times.end());
  double products = 0;
  if (poles > 0 && poles + simple <= order) {
    const auto doubles = static_cast<int>(std::ranges::count(times, 2));
    const bool triple = times[0] == 3;
    const bool expanded = doubles + (triple ? 1 : 0) == poles && expands(n, order, doubles, triple);
    const Integer each =
        expanded ? cost_of_expanding(n, order, poles, simple, triple) : cost_of_visiting(n, order, poles, simple);
    const double start = 4.0 * n * n;
    products = cores * (start + each.get_d());
  }
  for (int next = 2; poles < order && next <= std::min(simple, poles == 0 ? n : times.back()); ++next) {
    times.push_back(next);
    products +=
        products_from(n, order, times, cores * (order - poles) / static_cast<double>(std::ranges::count(times, next)));
    times.pop_back();
  }
  return products;
}

}  // namespace

bool expands(int n, int order, int doubles, bool triple) {
  const int poles = doubles + (triple ? 1 : 0);
  const int simple = n - (2 * doubles) - (triple ? 3 : 0);
  return poles > 0 && simple > 0 && poles + simple <= order &&
         cost_of_expanding(n, order, poles, simple, triple) < cost_of_visiting(n, order, poles, simple);
}

double products_for_cores(int n, int order) {
  std::vector<int> times;
  return products_from(n, order, times, 1.0 / order);
}

}  // namespace luoshu::engines::roots
