// The isomorphism classes of the graphs of one degree, and their numbers of 1-factorisations.
#pragma once

#include <deque>
#include <unordered_map>

#include "engines/engine.hpp"
#include "engines/latin/census/digest_kernel.hpp"
#include "engines/latin/census/key_map.hpp"

namespace luoshu::engines::latin {

struct GraphClass {
  Bigraph graph;
  std::uint64_t automorphisms = 0;
  std::uint8_t colours = 0;  // how many kinds of vertex the invariant tells apart
  std::uint8_t orbits = 0;   // and how many there are
  bool shares_digest = false;
  std::uint8_t kinds = 0;  // of vertex, where only those with the same neighbours are of one kind
  Wide factorisations = 0;
};

void each_digest(const std::deque<GraphClass>& classes, int order, const Invariant& invariant,
                 const std::function<void(std::size_t index, std::uint64_t digest)>& take);

class ClassTable {
 public:
  ClassTable(int order, Invariant invariant) : order_(order), invariant_(invariant) {}

  // Once `classes` is complete and has its factorisations: makes them ready to look up.
  void index();

  // Replaces `numbers` with each graph's number of 1-factorisations. nauty settles shared digests.
  void look_up(const Batch& batch, std::vector<Wide>& numbers) const;

  std::deque<GraphClass> classes;

 private:
  // Set in a map entry that holds the class's index, or kShared, in place of its number.
  static constexpr std::uint64_t kIndirect = std::uint64_t{1} << 63;
  static constexpr std::uint64_t kShared = UINT64_MAX;

  int order_;
  Invariant invariant_;
  KeyMap<std::uint64_t> by_digest_;
  std::unordered_map<std::string, std::size_t> by_form_;
};

// Finds every class and its automorphisms. The classes' sizes must add up to the number of labelled
// graphs, which proves the list complete; if they do not, it throws RunFailed. With `thorough` off it
// never asks nauty about equal digests, which only tests want.
std::deque<GraphClass> generate_classes(int order, int degree, const Invariant& invariant, bool thorough, int detour,
                                        Stages& stages);

}  // namespace luoshu::engines::latin
