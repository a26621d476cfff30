#include "engines/latin/classes/isotopy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "engines/latin/common/bigraph.hpp"

namespace luoshu::engines::latin {
namespace {

// Forecasts of at least this many seconds mean that memory would run out first.
constexpr double kClassesOutgrowMemory = 1e7;

void add_rows(Rectangle& rectangle, int order, std::size_t cells, bool anchored, const auto& visit) {
  const std::size_t cell = rectangle.size();
  if (cell == cells) return visit(rectangle);
  std::uint64_t used = 0;
  for (std::size_t left = cell - (cell % order); left < cell; ++left) used |= std::uint64_t{1} << rectangle[left];
  for (std::size_t above = cell % order; above < cell; above += order) used |= std::uint64_t{1} << rectangle[above];
  for (int symbol = 0; symbol < order; ++symbol) {
    if (((used >> symbol) & 1) != 0) continue;
    rectangle.push_back(static_cast<std::uint8_t>(symbol));
    add_rows(rectangle, order, cells, anchored, visit);
    rectangle.pop_back();
    if (anchored && cell % order == 0) break;
  }
}

std::vector<Rectangle> class_members(int rows, int order, bool main_class, bool mirrored, Stages& stages) {
  std::vector<Rectangle> members(1, Rectangle(order));
  std::iota(members[0].begin(), members[0].end(), 0);
  if (mirrored) std::ranges::reverse(members[0]);
  // A square has a row with any symbol that we like in its first column, and its last rows are nearly forced.
  const bool square = rows == order;
  for (int height = 1; height < rows;) {
    height = square && height + 3 >= order ? order : height + 1;
    std::vector<Rectangle> taller;
    std::unordered_set<std::string> seen;
    stages.run(tell("stage-classes", "classes with {rows} rows", height), members.size(),
               [&](std::uint64_t unit, Effort&) -> Stages::Fold {
                 std::vector<std::pair<std::string, Rectangle>> found;
                 std::unordered_set<std::string> own;
                 Rectangle start = members[unit];
                 add_rows(start, order, static_cast<std::size_t>(height) * order, square,
                          [&](const Rectangle& rectangle) {
                            poll_for_stop();
                            std::string form = analysis::class_form(rectangle, order, main_class && height == order);
                            if (own.insert(form).second) found.emplace_back(std::move(form), rectangle);
                          });
                 return [&, more = std::move(found)] {
                   for (const auto& [form, rectangle] : more) {
                     if (seen.insert(form).second) taller.push_back(rectangle);
                   }
                 };
               });
    members = std::move(taller);
  }
  return members;
}

double seconds_for_class_members(int rows, int order) {
  double classes = 1;
  double generic = 1 / estimated_matchings(order, order);  // rectangles over the size of a class without symmetry
  double seconds = 0;
  for (int height = 1; height < rows && seconds < 1e300; ++height) {
    const double next_rows = estimated_matchings(order, order - height);
    seconds += classes * next_rows * cost::kClassifiedCell * order * order / (rows == order ? order - height : 1);
    generic *= next_rows / (height + 1);
    classes = order + generic;
  }
  return seconds > 3000 ? std::max(seconds, kClassesOutgrowMemory) : seconds;
}

class ClassBuilder final : public ClassFinder {
 public:
  ClassBuilder(SharedProblem problem, analysis::LatinForm form, bool main_class, bool mirrored)
      : problem_(std::move(problem)), form_(std::move(form)), main_class_(main_class), mirrored_(mirrored) {}

  [[nodiscard]] double forecast() const override { return seconds_for_class_members(form_.rows, form_.order); }

  std::vector<Solution> find(Stages& stages) const override {
    if (forecast() >= kClassesOutgrowMemory)
      throw OutOfReach(tell("classes-outgrow-memory", "the classes of this size would not fit in memory"));
    std::vector<Solution> members;
    for (const Rectangle& member : class_members(form_.rows, form_.order, main_class_, mirrored_, stages)) {
      Solution& solution = members.emplace_back();
      for (const int symbol : analysis::relabelled_for(member, form_)) solution.push_back(problem_->domain()[symbol]);
    }
    return members;
  }

 private:
  SharedProblem problem_;
  analysis::LatinForm form_;
  bool main_class_;
  bool mirrored_;
};

}  // namespace

std::unique_ptr<ClassFinder> class_builder(SharedProblem problem, analysis::LatinForm form, bool main_class,
                                           bool mirrored) {
  return std::make_unique<ClassBuilder>(std::move(problem), std::move(form), main_class, mirrored);
}

}  // namespace luoshu::engines::latin
