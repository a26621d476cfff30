#include <utility>

#include "api/access.hpp"
#include "verbs/list.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

// `prepare` takes a grid like all the solutions, and then their cells.
void list_batches(const Puzzle& puzzle, const Options& options,
                  const std::function<verbs::Delivery(const Grid&, std::span<const Value>)>& prepare) {
  in_session(options, [&](exec::Session& session) {
    model::Puzzle finite = to_search(puzzle, options);
    if (!finite.domain.finite()) {
      const reason::Unbounded found = verbs::solve_unbounded(finite, session);
      if (found.kind == reason::Unbounded::Kind::infinite)
        throw OutOfReach(tell("cannot-list-infinite", "{found}; `solve` gives an example", verbs::describe(found)));
      if (found.kind == reason::Unbounded::Kind::one && found.example && options.limit != 0)
        prepare(*found.example, found.example->cells)();
      if (found.kind != reason::Unbounded::Kind::finite) return;
      finite = found.finite_puzzle(finite);
    }
    const Grid like = finite.grid({});
    const auto known = options.unordered ? making::construct(finite) : std::nullopt;
    verbs::list(
        finite, options, session, [&](std::span<const Value> batch) { return prepare(like, batch); },
        known ? known->cells : model::Solution{});
  });
}

}  // namespace

void GridWriter::set_heading(const Heading& heading) {
  if (heading.title.empty() && heading.puzzle == nullptr) return;
  // Without a heading, LaTeX is a bare table.
  if (state_->kind == Format::latex && !std::exchange(state_->is_sheet, true))
    state_->replace(writing::latex_sheet_writer(state_->output));
  state_->format->set_heading(heading, heading.puzzle != nullptr ? &Access::pattern(*heading.puzzle) : nullptr);
}

void list(const Puzzle& puzzle, const GridVisitor& visit, const Options& options) {
  list_batches(puzzle, options, [&](const Grid& like, std::span<const Value> batch) {
    return [&visit, grid = like, batch]() mutable {
      const std::size_t size = static_cast<std::size_t>(grid.rows) * grid.columns;
      for (; !batch.empty(); batch = batch.subspan(size)) {
        grid.cells.assign(batch.begin(), batch.begin() + static_cast<std::ptrdiff_t>(size));
        if (!visit(grid)) return false;
      }
      return true;
    };
  });
}

void list(const Puzzle& puzzle, GridWriter& writer, const Options& options) {
  writing::Writer& format = *Access::state(writer).format;
  const Grid givens = puzzle.givens();
  list_batches(puzzle, options, [&](const Grid& like, std::span<const Value> batch) {
    return [add = format.prepare(like, batch, {.givens = &givens})] {
      add();
      return true;
    };
  });
}

}  // namespace luoshu
