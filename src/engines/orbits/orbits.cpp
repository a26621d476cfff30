// Once the names are forgotten, a square is a partition of its cells into patterns, where a pattern is the set of cells
// that hold one value. A Sudoku has 46,656 possible patterns. A rearrangement keeps the partition if it moves each of
// its patterns onto another. So the partition is made of whole orbits of patterns, and to count them is to count the
// exact covers of the cells by orbits. Many orbits cover the same cells, and those are tried only once.
#include "engines/orbits/orbits.hpp"

#include <map>

#include "analysis/latin_form.hpp"
#include "base/bits.hpp"
#include "base/random.hpp"

namespace luoshu::engines::orbits {
namespace {

using CellSet = Bits<2>;

struct Piece {
  CellSet cells;
  std::uint64_t orbits = 0;  // that cover just these
};
using Pieces = std::vector<Piece>;

// One cell from each row, which the rules allow to hold one value.
std::vector<CellSet> patterns_of(const Problem& problem) {
  const model::Size size = problem.puzzle.shape.size();
  std::vector<CellSet> peers(problem.cells());
  std::vector<CellSet> full_groups;
  for (const Cells& group : problem.distinct) {
    CellSet all;
    for (const Cell cell : group) all.add(cell);
    for (const Cell cell : group) peers[cell] |= all;
    if (std::ssize(group) == size.columns) full_groups.push_back(all);
  }
  std::vector<CellSet> patterns;
  const auto extend = [&](const auto& self, int row, const CellSet& chosen, const CellSet& barred) -> void {
    for (Cell cell = row * size.columns; row < size.rows && cell < (row + 1) * size.columns; ++cell) {
      if (!barred.has(cell)) self(self, row + 1, chosen | CellSet::only(cell), barred | peers[cell]);
    }
    if (row == size.rows &&
        std::ranges::none_of(full_groups, [&](const CellSet& all) { return (all & chosen).empty(); }) &&
        std::ranges::all_of(problem.equal,
                            [&](CellPair pair) { return chosen.has(pair.first) == chosen.has(pair.second); }))
      patterns.push_back(chosen);
  };
  extend(extend, 0, {}, {});
  return patterns;
}

Pieces pieces_of(const Problem& problem) {
  const auto moved = [&](const CellSet& cells) {
    CellSet image;
    cells.each([&](Cell cell) { image.add(problem.puzzle.kept_up_to_renaming[cell]); });
    return image;
  };
  std::map<decltype(CellSet::words), std::uint64_t> orbits_covering;
  for (const CellSet& pattern : patterns_of(problem)) {
    // An orbit counts at its least pattern, and only if its patterns share no cell.
    CellSet covered = pattern;
    CellSet next = moved(pattern);
    for (; (next & covered).empty() && pattern.words < next.words; next = moved(next)) covered |= next;
    if (next == pattern) ++orbits_covering[covered.words];
  }
  Pieces pieces;
  pieces.reserve(orbits_covering.size());
  for (const auto& [words, orbits] : orbits_covering) pieces.push_back({{words}, orbits});
  return pieces;
}

class CoverCounter final : public ForecastCounter {
 public:
  CoverCounter(const Problem& problem, bool from_last_cell)
      : all_(CellSet::between(0, problem.cells() - 1)),
        pieces_(pieces_of(problem)),
        from_last_cell_(from_last_cell),
        firsts_(holding(pieces_, all_)) {}

  // By Knuth's random descents.
  [[nodiscard]] double forecast() const override {
    constexpr int kDescents = 16;
    constexpr double kSecondsPerPiece = 1.5e-9;
    Random random(1);
    double looked_at = 0;
    for (int descent = 0; descent < kDescents; ++descent) {
      Pieces left = pieces_;
      Pieces fewer;
      double paths = 1;
      for (CellSet open = all_; !open.empty(); left.swap(fewer)) {
        const Pieces choices = holding(left, open);
        if (choices.empty()) break;
        paths *= static_cast<double>(choices.size());
        looked_at += paths * static_cast<double>(left.size() + 4);
        open &= ~random.pick(choices).cells;
        if (!narrow(left, open, fewer)) break;
      }
    }
    return kSecondsPerPiece * looked_at / kDescents;
  }

  Split prepare(Stages& /*stages*/) override { return {.units = std::min<std::uint64_t>(firsts_.size(), kMostUnits)}; }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    std::vector<Pieces> room(CellSet::kCapacity);
    Integer total = 0;
    for (auto first = static_cast<std::size_t>(unit); first < firsts_.size(); first += kMostUnits)
      total += to_integer(covers_with(firsts_[first], pieces_, all_, room, effort));
    return {total};
  }

 private:
  static constexpr std::size_t kMostUnits = 64;

  [[nodiscard]] Cell next_cell(const CellSet& open) const { return from_last_cell_ ? open.greatest() : open.least(); }

  [[nodiscard]] Pieces holding(const Pieces& pieces, const CellSet& open) const {
    Pieces found;
    std::ranges::copy_if(pieces, std::back_inserter(found),
                         [&](const Piece& each) { return each.cells.has(next_cell(open)); });
    return found;
  }

  // Keeps the pieces that lie within the open cells. False if they leave one of those out.
  static bool narrow(const Pieces& pieces, const CellSet& open, Pieces& kept) {
    kept.clear();
    CellSet reached;
    for (const Piece& piece : pieces) {
      if (!(piece.cells & ~open).empty()) continue;
      kept.push_back(piece);
      reached |= piece.cells;
    }
    return reached == open;
  }

  // `room` has a list for each depth that is still to come.
  Wide covers_with(const Piece& chosen, const Pieces& pieces, CellSet open, std::span<Pieces> room,
                   Effort& effort) const {
    open &= ~chosen.cells;
    if (open.empty()) return chosen.orbits;
    effort.spend();
    if (!narrow(pieces, open, room[0])) return 0;
    const Cell cell = next_cell(open);
    Wide covers = 0;
    for (const Piece& next : room[0]) {
      if (next.cells.has(cell)) covers = checked_add(covers, covers_with(next, room[0], open, room.subspan(1), effort));
    }
    return checked_multiply(covers, chosen.orbits);
  }

  CellSet all_;
  Pieces pieces_;
  bool from_last_cell_;
  Pieces firsts_;
};

Method covers(std::string name, Role role) {
  return fixed_method(std::move(name), role, [=](const SharedProblem& problem) -> Offer<ForecastCounter> {
    return std::make_unique<CoverCounter>(*problem, role == Role::variant);
  });
}

}  // namespace

Descriptor descriptor() {
  const Diagnostic limitation =
      tell("orbits-for-equivalence", "it only counts Latin squares without givens, up to equivalence");
  return {.engine = Engine::orbits,
          .name = "orbits",
          .limitation = limitation,
          .features = analysis::kPatterned,
          .refusal =
              [=](const Problem& problem) {
                return problem.features.has(Feature::renaming) && analysis::has_few_patterns(problem) ? Diagnostic()
                                                                                                      : limitation;
              },
          .methods = {covers("orbits/1", Role::main), covers("orbits-mirrored/1", Role::variant)}};
}

}  // namespace luoshu::engines::orbits
