#include "plan/prices.hpp"

namespace luoshu::plan {

double seconds_for(double work, std::string_view method, Vectors vectors) {
  static constexpr auto kPrices = std::to_array<Price>({
#include "plan/price_table.inc"
  });
  for (const Price& price : kPrices) {
    if (price.method == method) return work * price.seconds.at(static_cast<std::size_t>(vectors));
  }
  return work;
}

}  // namespace luoshu::plan
