#include "analysis/graph.hpp"

// nauty's headers are C, and use C's keyword.
#define _Thread_local thread_local
#include <nauty/nausparse.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <exception>
#include <luoshu/error.hpp>
#include <numeric>

#include "base/stop.hpp"

#ifndef __EMSCRIPTEN__
static_assert(HAVE_TLS, "Threads would share nauty's work space: configure nauty with --enable-tls");
#endif

namespace luoshu::analysis {
namespace {

// nauty's callbacks take no context, and its work space lasts as long as the thread.
struct NautyThread {
  NautyThread() {
    nauty_check(WORDSIZE, 1, 1, NAUTYVERSIONID);
    nausparse_check(WORDSIZE, 1, 1, NAUTYVERSIONID);
  }
  NautyThread(const NautyThread&) = delete;
  NautyThread& operator=(const NautyThread&) = delete;
  ~NautyThread() {
    SG_FREE(canonical);
    nauty_freedyn();
    nautil_freedyn();
    naugraph_freedyn();
    nausparse_freedyn();
  }
  Automorphisms* group = nullptr;
  sparsegraph canonical{};
  std::jmp_buf way_out{};
  std::exception_ptr stop;
};

NautyThread& this_thread() {
  thread_local NautyThread state;
  return state;
}

// nauty reports the group's order as a double; the product of these indices is exact.
void on_level(int*, int*, int, int*, statsblk*, int, int index, int, int, int, int) {
  this_thread().group->order *= index;
}

void on_generator(int, int* permutation, int*, int, int, int vertices) {
  this_thread().group->generators.emplace_back(permutation, permutation + vertices);
}

// nauty is C, so a stop leaves it by a jump. Its memory belongs to the thread, and is used again.
void on_node(graph*, int*, int*, int, int, int, int, int, int) {
  try {
    return poll_for_stop();
  } catch (...) {
    this_thread().stop = std::current_exception();
  }
  std::longjmp(this_thread().way_out, 1);
}

// `call` must own nothing that has a destructor.
[[gnu::noinline]] void stoppably(const auto& call) {
  if (setjmp(this_thread().way_out) != 0) std::rethrow_exception(std::exchange(this_thread().stop, nullptr));
  call();
}

struct AdjacencyLists {
  AdjacencyLists(int vertices, const std::vector<std::pair<int, int>>& edges)
      : degrees(vertices), starts(vertices), neighbours((2 * edges.size()) + 1) {
    for (const auto& [a, b] : edges) {
      ++degrees[a];
      ++degrees[b];
    }
    std::exclusive_scan(degrees.begin(), degrees.end(), starts.begin(), std::size_t{0});
    std::ranges::fill(degrees, 0);
    for (const auto& [a, b] : edges) {
      neighbours[starts[a] + degrees[a]++] = b;
      neighbours[starts[b] + degrees[b]++] = a;
    }
    view = {.nde = 2 * edges.size(), .v = starts.data(), .nv = vertices, .d = degrees.data(), .e = neighbours.data()};
  }
  std::vector<int> degrees;
  std::vector<std::size_t> starts;
  std::vector<int> neighbours;
  sparsegraph view{};
};

void append(std::string& bytes, auto number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof number); }

}  // namespace

int ColouredGraph::add(Colour colour, int vertices) {
  colours_.insert(colours_.end(), vertices, colour);
  return static_cast<int>(colours_.size()) - vertices;
}

std::vector<int> ColouredGraph::run_nauty(Automorphisms* group) const {
  const auto n = static_cast<int>(colours_.size());
  std::vector<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int vertex) { return colours_[vertex]; });
  std::vector<int> continues(n);
  for (int i = 0; i + 1 < n; ++i) continues[i] = colours_[order[i]] == colours_[order[i + 1]] ? 1 : 0;

  NautyThread& thread = this_thread();
  thread.group = group;
  statsblk statistics;
  std::vector<int> orbits(n);
  const auto set_up = [&](optionblk& options) {
    options.defaultptn = FALSE;
    options.getcanon = group == nullptr ? TRUE : FALSE;
    options.userlevelproc = group == nullptr ? nullptr : on_level;
    options.userautomproc = group == nullptr ? nullptr : on_generator;
    return &options;
  };
  // A matrix is much faster while its rows are single words.
  if (n <= WORDSIZE) {
    std::array<graph, WORDSIZE> matrix{};
    std::array<graph, WORDSIZE> canonical{};
    for (const auto& [a, b] : edges_) {
      ADDONEEDGE(matrix.data(), a, b, 1);
    }
    DEFAULTOPTIONS_GRAPH(options);
    densenauty(matrix.data(), order.data(), continues.data(), orbits.data(), set_up(options), &statistics, 1, n,
               canonical.data());
  } else {
    AdjacencyLists lists(n, edges_);
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.usernodeproc = on_node;
    stoppably([&] {
      sparsenauty(&lists.view, order.data(), continues.data(), orbits.data(), set_up(options), &statistics,
                  &thread.canonical);
    });
  }
  if (statistics.errstatus != 0) throw RunFailed(tell("nauty-failed", "nauty failed on a graph"));
  if (group != nullptr) group->orbits = std::move(orbits);
  return order;
}

Automorphisms ColouredGraph::automorphisms() const {
  Automorphisms group;
  run_nauty(&group);
  return group;
}

std::string ColouredGraph::canonical_form() const {
  const std::vector<int> order = run_nauty(nullptr);
  const std::size_t n = order.size();
  std::vector<std::size_t> position(n);
  std::string form;
  for (std::size_t i = 0; i < n; ++i) {
    position[order[i]] = i;
    if (i > 0 && colours_[order[i]] == colours_[order[i - 1]]) continue;
    append(form, static_cast<std::uint32_t>(i));
    append(form, colours_[order[i]]);
  }
  append(form, static_cast<std::uint32_t>(n));
  // Then the lower triangle of the adjacency matrix, a bit an entry.
  const std::size_t start = form.size();
  form.resize(start + (n * n / 16) + 1);
  for (const auto& [a, b] : edges_) {
    const auto [low, high] = std::minmax(position[a], position[b]);
    const std::size_t bit = (high * (high - 1) / 2) + low;
    form[start + (bit / 8)] = static_cast<char>(form[start + (bit / 8)] | (1 << (bit % 8)));
  }
  return form;
}

}  // namespace luoshu::analysis
