#include "plan/classes.hpp"

#include <fmt/format.h>

#include "analysis/latin_form.hpp"

namespace luoshu::plan {
namespace {

using namespace engines;

// The classes are all found in the early stages, so the last has only to report their number.
class ClassCounter final : public ForecastCounter {
 public:
  explicit ClassCounter(std::unique_ptr<ClassFinder> finder) : finder_(std::move(finder)) {}

  [[nodiscard]] double forecast() const override { return finder_->forecast(); }
  Split prepare(Stages& stages) override {
    classes_ = to_integer(finder_->find(stages).size());
    return {.units = 1};
  }
  [[nodiscard]] Counts count(std::uint64_t /*unit*/, Effort& /*effort*/) const override { return {classes_}; }

 private:
  std::unique_ptr<ClassFinder> finder_;
  Integer classes_;
};

}  // namespace

void require_classes(const Problem& problem, UpTo up_to, Engine engine) {
  constexpr int kLargestOrder = 50;
  const model::Size size = problem.puzzle.shape.size();
  if (is_latin_class(up_to) && size.rows > size.columns && analysis::latin_form_either_way(problem))
    throw BadInput(tell("classes-for-wide", "{@up_to=$up_to} takes a rectangle on its side; try {columns}x{rows}",
                        name(up_to), size.columns, size.rows));
  if (is_latin_class(up_to) && !analysis::beyond_latin_lines(problem))
    throw BadInput(
        tell("classes-for-latin", "{@up_to=$up_to} is for Latin squares; try {@up_to=symmetry}", name(up_to)));
  if (up_to == UpTo::main_class && !size.square())
    throw BadInput(tell("main-class-for-squares", "only squares have a main class; try {@up_to=isotopy}"));
  if (problem.domain().size() > kLargestOrder || problem.cells() > kLargestOrder * kLargestOrder)
    throw OutOfReach(tell("classes-order", "{@up_to=$up_to} goes up to order {most}", name(up_to), kLargestOrder));
  if (descriptor_of(engine).class_methods.empty()) refuse_engine(engine, Task::classify);
}

std::unique_ptr<ClassFinder> class_finder(const SharedProblem& problem, UpTo up_to, Engine engine) {
  std::vector<const Descriptor*> rows = eligible(engine);
  rows.push_back(&descriptor_of(Engine::automatic));
  for (const Descriptor* row : rows) {
    if (row->class_methods.empty() || !refusal(*row, *problem).empty()) continue;
    if (auto offer = row->class_methods[0].make(problem, up_to); offer.taken) return std::move(offer.taken);
  }
  throw OutOfReach(tell("no-engine-for-classes", "no engine finds the classes of {puzzle}", problem->puzzle.title));
}

std::vector<Method> methods_for(const Descriptor& engine, UpTo up_to) {
  if (!is_found_by_class(up_to)) return engine.methods;
  std::vector<Method> methods;
  for (const ClassMethod& method : engine.class_methods) {
    const auto counter = [up_to, make = method.make](const SharedProblem& problem) -> Offer<ForecastCounter> {
      Offer<ClassFinder> offer = make(problem, up_to);
      if (!offer.taken) return offer.refusal;
      return std::make_unique<ClassCounter>(std::move(offer.taken));
    };
    methods.push_back(fixed_method(method.name, method.role, counter));
  }
  return methods;
}

}  // namespace luoshu::plan
