// Backtracking around the sweep. A lane that has stopped is served by scalar code: it guesses, goes back to a guess
// that was put aside, or takes other work.
#include "engines/lanes/kernel.hpp"

#include <bit>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/lanes/kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include "engines/lanes/sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lanes::HWY_NAMESPACE {
namespace {

// One lane's words, outside the vectors.
struct Board {
  std::array<std::array<Word, kBands>, kDigits> places;
  std::array<Word, kBands> open;
};

Board board_of(const Digits& puzzle) {
  std::array<std::array<Word, kBands>, kDigits + 1> holding{};
  for (int cell = 0; cell < kBandCells; ++cell) {
    for (int band = 0; band < kBands; ++band) holding[puzzle[(band * kBandCells) + cell]][band] |= Word{1} << cell;
  }
  Board board{.open = holding[kOpen]};
  for (int digit = 0; digit < kDigits; ++digit) {
    for (int band = 0; band < kBands; ++band) board.places[digit][band] = holding[digit][band] | board.open[band];
  }
  return board;
}

class Lanes : public Sweeper {
 public:
  HWY_INLINE void put(int lane, const Board& board) {
    for (int band = 0; band < kBands; ++band) {
      for (int digit = 0; digit < kDigits; ++digit) places[digit][band][lane] = board.places[digit][band];
      open[band][lane] = board.open[band];
    }
  }

  [[nodiscard]] bool is_dead(int lane) const { return ((dead >> lane) & 1) != 0; }
  [[nodiscard]] bool is_full(int lane) const { return (open[0][lane] | open[1][lane] | open[2][lane]) == 0; }

  // The lane tries the least digit of one cell, and `rest` gets the others.
  HWY_INLINE void guess(int lane, Board& rest) {
    const auto [band, cell] = cell_to_guess(lane);
    unsigned digits = 0;
    for (int digit = 0; digit < kDigits; ++digit) {
      for (int other = 0; other < kBands; ++other) rest.places[digit][other] = places[digit][other][lane];
      digits |= ((places[digit][band][lane] >> cell) & 1) << digit;
      places[digit][band][lane] &= ~(Word{1} << cell);
    }
    assert(std::popcount(digits) > 1);
    for (int other = 0; other < kBands; ++other) rest.open[other] = open[other][lane];
    rest.open[band] ^= pairs[band][lane] & (Word{1} << cell);  // if it had two digits, the other settles it
    rest.places[std::countr_zero(digits)][band] ^= Word{1} << cell;
    places[std::countr_zero(digits)][band][lane] |= Word{1} << cell;
    open[band][lane] ^= Word{1} << cell;
  }

  [[nodiscard]] Digits solution(int lane) const {
    Digits digits;
    for (int band = 0; band < kBands; ++band) {
      for (std::uint8_t digit = 0; digit < kDigits; ++digit) {
        Word cells = places[digit][band][lane];
        assert(std::popcount(cells) == 3);
        for (int row = 0; row < 3; ++row, cells &= cells - 1)
          digits[(band * kBandCells) + std::countr_zero(cells)] = digit;
      }
    }
    return digits;
  }

 private:
  // A cell with two digits, in the band that has most cells open.
  [[nodiscard]] HWY_INLINE std::pair<int, int> cell_to_guess(int lane) const {
    int best = 0;  // four times a band's score, plus its number, so that one maximum finds both
    for (int band = 0; band < kBands; ++band)
      best = std::max(best, ((std::popcount(open[band][lane]) + (pairs[band][lane] != 0 ? 32 : 0)) * 4) + band);
    const int band = best % 4;
    return {band, std::countr_zero(pairs[band][lane] != 0 ? pairs[band][lane] : open[band][lane])};
  }
};

// Each guess settles a cell, so no search is deeper than there are cells.
struct Backtrack {
  std::size_t puzzle;
  int depth;
  std::array<Board, kCells> put_aside;
};

bool each_in_a_lane(std::span<const Digits> puzzles, Effort& effort, const TakeSolution& take) {
  Lanes lanes;
  const auto searches = std::make_unique_for_overwrite<Backtrack[]>(std::min<std::size_t>(kLanes, puzzles.size()));
  std::size_t next = 0;
  unsigned busy = 0;
  const auto start = [&](int lane) HWY_ATTR {
    busy &= ~(1U << lane);
    if (next == puzzles.size()) return;
    busy |= 1U << lane;
    searches[lane].puzzle = next;
    searches[lane].depth = 0;
    lanes.put(lane, board_of(puzzles[next++]));
  };
  for (int lane = 0; lane < kLanes; ++lane) start(lane);
  while (busy != 0 && effort.spend()) {
    for (unsigned stopped = lanes.sweep() & busy; stopped != 0; stopped &= stopped - 1) {
      const int lane = std::countr_zero(stopped);
      Backtrack& search = searches[lane];
      if (!lanes.is_dead(lane) && !lanes.is_full(lane)) {
        lanes.guess(lane, search.put_aside[search.depth++]);
      } else if ((lanes.is_dead(lane) || take(search.puzzle, lanes.solution(lane))) && search.depth > 0) {
        lanes.put(lane, search.put_aside[--search.depth]);
      } else {
        start(lane);
      }
    }
  }
  return busy == 0;
}

std::uint64_t one_in_all_lanes(const Digits& puzzle, Effort& effort, const TakeSolution& take) {
  constexpr unsigned kAllLanes = (1U << kLanes) - 1;
  Lanes lanes;
  std::vector<Board> put_aside{board_of(puzzle)};
  std::uint64_t solutions = 0;
  for (unsigned busy = 0; (busy != 0 || !put_aside.empty()) && effort.spend(kLanes);) {
    for (; busy != kAllLanes && !put_aside.empty(); busy |= busy + 1) {
      lanes.put(std::countr_one(busy), put_aside.back());
      put_aside.pop_back();
    }
    for (unsigned stopped = lanes.sweep() & busy; stopped != 0; stopped &= stopped - 1) {
      const int lane = std::countr_zero(stopped);
      if (!lanes.is_dead(lane) && !lanes.is_full(lane)) {
        lanes.guess(lane, put_aside.emplace_back());
        continue;
      }
      busy ^= 1U << lane;
      if (lanes.is_dead(lane)) continue;
      ++solutions;
      if (take && !take(0, lanes.solution(lane))) return solutions;
    }
  }
  return solutions;
}

unsigned left_in_cell(const Digits& puzzle, int cell) {
  Lanes lanes;
  lanes.put(0, board_of(puzzle));
  while ((lanes.sweep() & 1) == 0) {
  }
  unsigned digits = 0;
  for (int digit = 0; digit < kDigits && !lanes.is_dead(0); ++digit)
    digits |= ((lanes.places[digit][cell / kBandCells][0] >> (cell % kBandCells)) & 1) << digit;
  return digits;
}

}  // namespace
}  // namespace luoshu::engines::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::lanes {

bool search_each(Vectors vectors, std::span<const Digits> puzzles, Effort& effort, const TakeSolution& take) {
  return LUOSHU_KERNEL(vectors, each_in_a_lane)(puzzles, effort, take);
}

std::uint64_t search_all(Vectors vectors, const Digits& puzzle, Effort& effort, const TakeSolution& take) {
  return LUOSHU_KERNEL(vectors, one_in_all_lanes)(puzzle, effort, take);
}

unsigned digits_left(Vectors vectors, const Digits& puzzle, int cell) {
  return LUOSHU_KERNEL(vectors, left_in_cell)(puzzle, cell);
}

}  // namespace luoshu::engines::lanes
#endif
