#include "plan/prices.hpp"

#include <algorithm>

namespace luoshu::plan {

double seconds_for(double work, std::string_view method, Vectors vectors) {
  static constexpr auto kPrices = std::to_array<Price>({
#include "plan/price_table.inc"
  });
  const auto* const price = std::ranges::find(kPrices, method, &Price::method);
  return price == kPrices.end() ? work : work * price->seconds.at(static_cast<std::size_t>(vectors));
}

}  // namespace luoshu::plan
