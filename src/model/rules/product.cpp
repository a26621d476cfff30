#include "model/rules/product.hpp"

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

Product Product::parse(const TypedRule& typed) { return {typed.groups, typed.totals()}; }

void Product::check(Inspection& grid) const {
  const auto product = [&] {
    Rational all = 1;
    for (const Cell cell : grid.cells) all *= grid.number_at(cell);
    return all;
  };
  grid.compare_totals(groups, totals, "products", product,
                      [](const Diagnostic& group, const std::string& found, const std::string& wanted) {
                        return tell("wrong-product", "{group} multiplies to {found}, not {wanted}", group, found,
                                    wanted);
                      });
}

void Product::define(Definition& definition) const {
  std::vector<Measure> measures;
  measures.reserve(groups.size);
  for (int i = 0; i < groups.size; ++i) measures.push_back({groups[i], Measure::kProduct});
  definition.add_totals(measures, totals);
}

std::string Product::digest_text() const { return "product" + digest_of(totals); }

Diagnostic Product::demand(const Subject& subject) const {
  if (totals.empty()) return tell("must-share-a-product", "{groups} must multiply to the same product", subject.groups);
  return tell("must-multiply", "{groups} must multiply to {total}", subject.groups,
              subject.number(*stated_total(totals, subject.group)));
}

}  // namespace luoshu::model
