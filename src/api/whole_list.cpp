// A list is whole if its grids are different solutions, and as many as the count.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "analysis/equivalence.hpp"
#include "analysis/isotopy.hpp"
#include "analysis/symmetry.hpp"
#include "api/access.hpp"
#include "model/build.hpp"
#include "model/checker.hpp"
#include "model/givens.hpp"
#include "plan/classes.hpp"
#include "read/no_grid.hpp"
#include "verbs/list.hpp"

namespace luoshu {
namespace {

constexpr std::size_t kMostEntries = 20;

class ListChecker {
 public:
  ListChecker(model::Puzzle puzzle, exec::Session& session)
      : puzzle_(std::move(puzzle)),
        translate_(puzzle_.domain.notation),
        session_(session),
        up_to_(analysis::as_it_applies(session.options.up_to, puzzle_)) {
    if (up_to_ == UpTo::equivalence) equivalence_.emplace(problem_.emplace(puzzle_), true);
    if (analysis::is_by_group(up_to_)) group_ = analysis::symmetry_group(puzzle_, up_to_);
    if (plan::is_found_by_class(up_to_)) plan::require_classes(analysis::Problem(puzzle_), up_to_, Engine::automatic);
  }

  void add(const Grid& grid) {
    ++verdict_.grids;
    if (const Diagnostic why = why_wrong(grid); !why.empty()) {
      if (verdict_.wrong++ < kMostEntries) verdict_.first_wrong.push_back({verdict_.grids, grid.origin, why});
      return;
    }
    cells_ = grid.cells;
    // Only the rationals have values that the puzzle's own notation cannot hold.
    bool held = true;
    for (Value& value : cells_) held &= (value = translate_(value, grid.notation).value_or(kBlank)) != kBlank;
    if (!held)
      throw BadInput(tell("whole-list-needs-values", "{@all} needs whole numbers, or finitely many {@values}"));
    const auto [first, is_new] = first_with_.try_emplace(key_of(cells_), verdict_.grids);
    if (is_new || verdict_.repeated++ >= kMostEntries) return;
    verdict_.first_repeated.push_back(
        {verdict_.grids, grid.origin,
         up_to_ == UpTo::nothing
             ? tell("repeats-grid", "it repeats grid {number}", first->second)
             : tell("repeats-class", "it repeats grid {number}, up to {up_to}", first->second, name(up_to_))});
  }

  ListVerdict finish() {
    const model::Puzzle searched = to_search(puzzle_, session_.options);
    const std::optional<Integer> solutions = verbs::count(searched, session_).solutions;
    verdict_.missing = solutions ? Integer(*solutions - to_integer(first_with_.size())).get_str() : "infinite";
    if (verdict_.missing.starts_with('-'))
      throw RunFailed(tell("list-exceeds-count", "the list holds more solutions than the count, which is a bug"));
    if (solutions && verdict_.missing != "0") find_one_missing(searched);
    return std::move(verdict_);
  }

 private:
  [[nodiscard]] Diagnostic why_wrong(const Grid& grid) const {
    if (std::ssize(grid.cells) != puzzle_.cells() ||
        (puzzle_.shape.rectangular() && grid.rows != puzzle_.shape.size().rows))
      return tell("listed-grid-misfits", "it is {rows}x{columns}, which does not fit {puzzle}", grid.rows, grid.columns,
                  puzzle_.title);
    const model::Report report = model::check(puzzle_, grid);
    return report.passed() ? Diagnostic() : report.faults[0].message;
  }

  // The same exactly for equivalent solutions.
  [[nodiscard]] std::string key_of(std::span<const Value> cells) const {
    if (equivalence_) return equivalence_->form_of(cells);
    const model::Domain& domain = puzzle_.domain;
    if (plan::is_latin_class(up_to_)) {
      analysis::Rectangle rectangle;
      for (const Value value : cells) rectangle.push_back(static_cast<std::uint8_t>(domain.lower_bound(value)));
      return analysis::class_form(rectangle, static_cast<int>(domain.size()), up_to_ == UpTo::main_class);
    }
    const auto image = [&](const model::Permutation& symmetry) {
      return symmetry | std::views::transform([&](model::Cell cell) { return cells[cell]; });
    };
    const auto least = std::ranges::min_element(
        group_, [&](const auto& a, const auto& b) { return std::ranges::lexicographical_compare(image(a), image(b)); });
    std::string key;
    key.reserve(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      auto rest = static_cast<std::uint64_t>(cells[least == group_.end() ? cell : (*least)[cell]] - domain[0]);
      for (; rest >= 128; rest /= 128) key += static_cast<char>(128 + (rest % 128));
      key += static_cast<char>(rest);
    }
    return key;
  }

  void find_one_missing(const model::Puzzle& searched) {
    const auto finite = verbs::made_finite(searched, session_);
    const auto* listed = std::get_if<model::Puzzle>(&finite);
    if (listed == nullptr) return;
    // On one thread, so that it is always the same one.
    exec::Session own({.up_to = up_to_, .threads = 1, .unordered = true}, exec::Session::Nesting::within);
    verbs::list(*listed, own.options, own, [&](std::span<const Value> batch) -> verbs::Delivery {
      return [this, batch] {
        for (auto rest = batch; !rest.empty() && !verdict_.one_missing; rest = rest.subspan(puzzle_.cells())) {
          const auto cells = rest.first(puzzle_.cells());
          if (!first_with_.contains(key_of(cells))) verdict_.one_missing = puzzle_.grid({cells.begin(), cells.end()});
        }
        return !verdict_.one_missing;
      };
    });
  }

  model::Puzzle puzzle_;
  model::Translator translate_;
  exec::Session& session_;
  UpTo up_to_;
  std::vector<model::Permutation> group_;
  std::optional<analysis::Problem> problem_;
  std::optional<analysis::Equivalence> equivalence_;
  model::Solution cells_;
  std::unordered_map<std::string, std::uint64_t> first_with_;
  ListVerdict verdict_;
};

}  // namespace

ListVerdict check_all(const Spec& spec, GridReader& grids, const Options& options) {
  return in_session(options, [&](exec::Session& session) {
    std::optional<Grid> grid;
    try {
      grid = grids.next();
    } catch (const NoGrid&) {
      if (spec.size.empty() && spec.cells.empty()) throw;
    }
    ListChecker checker(grid ? model::Builder(spec).to_check(*grid) : model::build(spec), session);
    for (; grid; grid = grids.next()) {
      poll_for_stop();
      checker.add(*grid);
    }
    return checker.finish();
  });
}

}  // namespace luoshu
