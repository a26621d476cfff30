// Sade's method, as McKay and Wanless used it ("On the number of Latin squares", 2005).
//
// A k x n Latin rectangle is a 1-factorisation of a k-regular bipartite graph B between columns and
// symbols, and what can follow it depends only on B's class. The number m(B) of 1-factorisations is
// the sum of m(B - F) over the perfect matchings F through one edge, so each degree's table gives the next.
#pragma once

#include <map>

#include "engines/latin/census/rest_table.hpp"

namespace luoshu::engines::latin {

struct CensusSettings {
  Invariant invariant;
  bool thorough = true;
  bool last_edge = false;  // which edge the matchings go through
  int detour = 0;          // tests start the generation so many switches away
  // The last stage's units. A class belongs to the one that its digest gives, so the order in which classes are found
  // is free.
  std::uint64_t buckets = 64;
  // Units that do depend on that order need their own way to find the classes, and to put their numbers into units.
  std::deque<GraphClass> (*find_classes)(int order, int degree, const Invariant&, Stages&) = nullptr;
  Split (*share_out)(const std::deque<GraphClass>&, std::vector<std::vector<std::uint32_t>>& members) = nullptr;
};

class Census {
 public:
  Census(int order, CensusSettings settings) : order_(order), settings_(settings) {}

  // Every class of this degree, perhaps without its factorisations.
  ClassTable& classes(int degree, Stages& stages);
  // The same with them.
  ClassTable& weighed(int degree, Stages& stages);

  // m(graph). The degree below its own must have been weighed.
  [[nodiscard]] Wide factorisations(const Bigraph& graph) const;

  // Forecasts, in seconds: for all of `weighed(degree)`, for `classes`, and for one `factorisations`.
  [[nodiscard]] double seconds_to_weigh(int degree) const;
  [[nodiscard]] double seconds_to_generate(int degree) const;
  [[nodiscard]] double seconds_to_factorise(int degree) const;
  // Throws OutOfReach if the tables up to this degree would not fit in memory.
  void require_memory(int degree, const Stages& stages) const;

 private:
  int order_;
  CensusSettings settings_;
  std::map<int, ClassTable> tables_;
  std::vector<RestTable> rests_;  // for each degree that is weighed
};

}  // namespace luoshu::engines::latin
