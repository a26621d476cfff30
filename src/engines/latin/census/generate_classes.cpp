// Switches connect all the graphs of one degree (Ryser), and a new digest is certainly a new class. Two kinds of class
// are hard to meet that way.
//
// One with many automorphisms has few neighbours. So each size of group gets an equal share of the exploring, which
// soon exhausts the rare ones, and a switch is also applied along a whole orbit, which keeps the symmetry.
//
// Or a known digest hides it. Switches balance, so the graphs that are missing tell how soon one should be met, and
// when none is, they are hidden. Digests meet by chance, which a new salt and a deeper invariant cure; or because
// colours fail to tell some vertices apart, so the digests of such classes get a second look.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/random.hpp"
#include "engines/latin/census/class_table.hpp"
#include "engines/latin/census/symmetries.hpp"

namespace luoshu::engines::latin {
namespace {

// Which digests get a second look. The first is by the deep invariant, and the rest by nauty.
enum class Doubt : std::uint8_t { tangled_quickly, most_tangled, tangled, all };

class ClassHunt {
 public:
  ClassHunt(int order, int degree, const Invariant& invariant, bool thorough, Stages& stages)
      : order_(order),
        degree_(degree),
        invariant_(invariant),
        thorough_(thorough),
        stages_(stages),
        stage_(tell("stage-graphs", "graphs of degree {degree}", degree)),
        missing_(labelled_graphs(order, degree)) {
    invariant_.rounds = 3;  // here a shared digest hides a class, so the time is well spent
  }

  std::deque<GraphClass> run(int detour) {
    classes_.push_back({.graph = circulant(order_, degree_)});
    for (Batch switches; detour > 0; --detour, switches.clear()) {
      add_switches(classes_[0].graph, order_, switches);
      if (switches.size() > 0) classes_[0].graph = switches[detour % switches.size()];
    }
    measure({0});
    for (const Doubt doubt : {Doubt::tangled_quickly, Doubt::most_tangled, Doubt::tangled, Doubt::all}) {
      if (missing_ > 0 && doubt != doubt_) look_again(doubt);
      for (std::size_t fruitless = 0; missing_ > 0 && !unexplored_.empty() && !stuck(fruitless);) {
        const std::size_t known = classes_.size();
        const std::size_t explored = explore();
        fruitless = classes_.size() > known ? 0 : fruitless + explored;
        Indices found(classes_.size() - known);
        std::iota(found.begin(), found.end(), known);
        measure(found);
      }
    }
    if (missing_ != 0) {
      throw RunFailed(tell("classes-incomplete",
                           "the classes of {degree}-regular graphs of order {order} fail the completeness check",
                           degree_, order_));
    }
    return std::move(classes_);
  }

 private:
  using Indices = std::vector<std::uint32_t>;
  // What the second look makes of a graph. Two classes that shared one would fail the completeness check.
  using Form = std::uint64_t;
  static constexpr std::uint64_t kDoubted = std::uint64_t{1} << 32;

  struct Candidate {
    Bigraph graph;
    std::uint64_t digest;
    Form form = 0;  // only if the digest is known, and in doubt
  };

  // Vertices with the same neighbours can never be told apart, and hide nothing.
  static bool tangled(const GraphClass& known) { return known.colours < known.kinds; }
  [[nodiscard]] std::uint64_t true_symmetries(const GraphClass& known) const {
    return tangled(known) ? known.automorphisms / twins_of(known.graph, order_).swaps : 1;
  }

  [[nodiscard]] bool in_doubt(const GraphClass& known) const {
    if (!thorough_) return false;
    if (known.shares_digest || doubt_ == Doubt::all) return true;
    return doubt_ == Doubt::most_tangled ? known.colours < known.orbits || true_symmetries(known) >= 4 : tangled(known);
  }

  [[nodiscard]] bool stuck(std::size_t fruitless) const {
    constexpr double kPatience = 12;
    const double switches = 0.4 * std::pow(degree_ * (order_ - degree_), 2);
    const double missing = ratio(missing_, 2 * power(factorial(order_), 2)).get_d();  // in classes without symmetry
    const double share = std::min(kPatience / (switches * missing), 1.0 / 8);
    return doubt_<Doubt::tangled&& static_cast<double>(fruitless)> share * static_cast<double>(classes_.size()) &&
           !unexplored_.rbegin()->first.first;
  }

  void look_again(Doubt doubt) {
    doubt_ = doubt;
    forms_ = {};
    first_with_ = {};
    invariant_.deep = true;
    ++invariant_.salt;
    each_digest(classes_, order_, invariant_, [&](std::size_t index, std::uint64_t digest) {
      const std::uint64_t* first = first_with_.find(digest);
      classes_[index].shares_digest = first != nullptr;
      if (first != nullptr) classes_[*first].shares_digest = true;
      if (first == nullptr) first_with_.set(digest, index);
    });
    const auto again = [&](const GraphClass& known) {
      return doubt >= Doubt::tangled || tangled(known) || known.shares_digest;
    };
    if (doubt >= Doubt::tangled) unexplored_.clear();
    std::erase_if(unexplored_, [](const auto& stratum) { return stratum.first.first; });
    Indices indices;
    for (std::uint32_t i = 0; i < classes_.size(); ++i) {
      if (again(classes_[i])) indices.push_back(i);
    }
    measure(indices);
  }

  [[nodiscard]] std::vector<Form> forms_of(const Batch& batch) const {
    std::vector<Form> forms;
    if (doubt_ == Doubt::tangled_quickly) {
      Invariant deep = invariant_;
      deep.deep = true;
      deep.apply(batch, order_, forms);
    }
    for (std::size_t i = forms.size(); i < batch.size(); ++i) {
      poll_for_stop();
      forms.push_back(key_of(invariant_.canonical_form(batch[i], order_)));
    }
    return forms;
  }

  static Form key_of(const std::string& text) {
    std::uint64_t key = 0;
    for (const unsigned char byte : text) key = combine(key, byte);
    return key | 1;
  }

  void admit(const Candidate& candidate) {
    const bool shares = candidate.form != 0;
    KeyMap<std::uint64_t>& seen = shares ? forms_ : first_with_;
    const std::uint64_t key = shares ? candidate.form : candidate.digest;
    if (seen.find(key) != nullptr) return;
    seen.set(key, classes_.size());
    classes_.push_back({.graph = candidate.graph, .shares_digest = shares});
    if (shares) classes_[*first_with_.find(candidate.digest) % kDoubted].shares_digest = true;
  }

  void in_blocks(const Indices& indices, std::size_t block, const auto& work) {
    stages_.run(stage_, (indices.size() + block - 1) / block, [&](std::uint64_t unit, Effort&) -> Stages::Fold {
      const auto rest = std::span(indices).subspan(unit * block);
      return work(rest.first(std::min(block, rest.size())));
    });
  }

  // Admits the new classes among the switches of some that are still unexplored. Returns how many it explored.
  std::size_t explore() {
    const std::size_t quota = std::clamp<std::size_t>(classes_.size() / 256, 1, 1 << 12);
    Indices chosen;
    for (auto& [kind, indices] : unexplored_) {
      // The newest lie furthest from what is explored.
      const auto first = indices.end() - static_cast<std::ptrdiff_t>(std::min(quota, indices.size()));
      chosen.insert(chosen.end(), first, indices.end());
      indices.erase(first, indices.end());
    }
    std::erase_if(unexplored_, [](const auto& stratum) { return stratum.second.empty(); });
    std::vector<Candidate> found;  // admitted only after the stage, whose units read what that changes
    in_blocks(chosen, 16, [&](std::span<const std::uint32_t> block) {
      return [&found, more = candidates_near(block)] { found.insert(found.end(), more.begin(), more.end()); };
    });
    for (std::size_t i = 0; i < found.size(); ++i) {
      first_with_.prefetch(found[std::min(i + 16, found.size() - 1)].digest);
      admit(found[i]);
    }
    return chosen.size();
  }

  [[nodiscard]] std::vector<Candidate> candidates_near(std::span<const std::uint32_t> indices) const {
    std::vector<Candidate> found;
    Batch batch;
    Batch doubtful;
    std::vector<std::uint64_t> digests;
    std::vector<std::uint64_t> doubtful_digests;
    for (const std::uint32_t index : indices) {
      batch.clear();
      add_switches(classes_[index].graph, order_, batch);
      if (true_symmetries(classes_[index]) > 2) add_symmetric_switches(classes_[index].graph, order_, batch);
      invariant_.apply(batch, order_, digests);
      doubtful.reserve_more(batch.size());
      const auto own_doubts = std::ssize(doubtful_digests);
      for (const std::uint64_t digest : digests) first_with_.prefetch(digest);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::uint64_t* known = first_with_.find(digests[i]);
        if (known == nullptr) found.push_back({batch[i], digests[i]});
        if (known == nullptr || *known < kDoubted) continue;
        // Switches of one graph that share a digest are nearly always images under its automorphisms.
        if (doubt_ != Doubt::all && std::find(doubtful_digests.begin() + own_doubts, doubtful_digests.end(),
                                              digests[i]) != doubtful_digests.end())
          continue;
        doubtful.push(batch[i]);
        doubtful_digests.push_back(digests[i]);
      }
    }
    const std::vector<Form> forms = forms_of(doubtful);
    for (std::size_t i = 0; i < forms.size(); ++i) {
      if (forms_.find(forms[i]) == nullptr) found.push_back({doubtful[i], doubtful_digests[i], forms[i]});
    }
    return found;
  }

  // Queues these classes, with their automorphisms if those are not known yet, and notes which are in doubt.
  void measure(const Indices& indices) {
    in_blocks(indices, 256, [&](std::span<const std::uint32_t> block) {
      Batch batch;
      batch.reserve_more(block.size());
      for (const std::uint32_t index : block) batch.push(classes_[index].graph);
      std::vector<std::uint64_t> digests;
      std::vector<Colours> colours;
      invariant_.apply(batch, order_, digests, &colours);
      ClassSizes sizes;
      batch.clear();
      for (std::size_t i = 0; i < block.size(); ++i) {
        GraphClass& known = classes_[block[i]];
        if (known.automorphisms == 0) sizes.add(find_automorphisms(known, order_, colours[i]));
        if (in_doubt(known)) batch.push(known.graph);
      }
      return [=, this, graphs = sizes.graphs(order_), forms = forms_of(batch)] {
        missing_ -= graphs;
        for (const Form form : forms) forms_.set(form, 0);
        for (const std::uint64_t digest : digests) first_with_.prefetch(digest);
        for (std::size_t i = 0; i < block.size(); ++i) {
          const GraphClass& known = classes_[block[i]];
          const std::uint64_t* first = first_with_.find(digests[i]);
          first_with_.set(digests[i],
                          (first != nullptr ? *first % kDoubted : block[i]) + (in_doubt(known) ? kDoubted : 0));
          unexplored_[{tangled(known) || known.shares_digest, known.automorphisms}].push_back(block[i]);
        }
      };
    });
  }

  int order_;
  int degree_;
  Invariant invariant_;
  bool thorough_;
  Stages& stages_;
  Diagnostic stage_;
  Integer missing_;  // labelled graphs that no known class accounts for
  Doubt doubt_ = Doubt::tangled_quickly;
  std::deque<GraphClass> classes_;
  KeyMap<std::uint64_t> first_with_;                              // a digest's first class, plus kDoubted
  KeyMap<Form> forms_;                                            // of all classes whose digest is in doubt
  std::map<std::pair<bool, std::uint64_t>, Indices> unexplored_;  // by whether tangled, then by automorphisms
};

}  // namespace

std::deque<GraphClass> generate_classes(int order, int degree, const Invariant& invariant, bool thorough, int detour,
                                        Stages& stages) {
  return ClassHunt(order, degree, invariant, thorough, stages).run(detour);
}

}  // namespace luoshu::engines::latin
