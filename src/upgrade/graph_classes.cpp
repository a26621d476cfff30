// Frozen: version 1 journals count runs of the order in which this finds the classes.
//
// Classes with many automorphisms are rare, and
// lie near each other, so they are explored first. A new digest is certainly a new class. A known one
// may hide another, so those in doubt get a second look: at first from a deeper invariant,
// and if the list is still short, from nauty. Each pass doubts more of them, and salts the digest anew
// in case two met by chance.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "upgrade/latin.hpp"

namespace luoshu::upgrade {
namespace {

constexpr int kPasses = 4;

class Generator {
 public:
  Generator(int order, int degree, const Invariant& invariant, Stages& stages)
      : order_(order),
        degree_(degree),
        invariant_(invariant),
        stages_(stages),
        stage_(tell("stage-graphs", "graphs of degree {degree}", degree)),
        relabellings_(2 * factorial(order) * factorial(order)),
        missing_(labelled_graphs(order, degree)) {
    invariant_.rounds = 3;  // here a shared digest hides a class, so the time is well spent
  }

  std::deque<GraphClass> run() {
    classes_.push_back({.graph = circulant(order_, degree_)});
    for (; pass_ < kPasses && missing_ > 0; ++pass_) {
      start_pass();
      for (std::size_t fruitless = 0; missing_ > 0 && !unexplored_.empty() && !stuck(fruitless);) {
        const std::size_t known = classes_.size();
        const std::size_t explored = explore();
        fruitless = classes_.size() > known ? 0 : fruitless + explored;
        measure(known);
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
  // What the second look makes of a graph. Two classes that shared one would fail the completeness check.
  using Form = std::uint64_t;

  struct Candidate {
    Bigraph graph;
    std::uint64_t digest;
    Form form = 0;  // only if the digest is known, and in doubt
  };

  [[nodiscard]] bool in_doubt(const GraphClass& known) const {
    if (known.shares_digest || pass_ + 1 == kPasses) return true;
    // It is the symmetric classes that share digests. nauty is slow, so it starts with the most symmetric.
    return known.colours < known.orbits || known.automorphisms >= (pass_ == 1 ? 16U : 2U);
  }

  // Many classes have led to nothing new, and those that are left have no symmetry.
  [[nodiscard]] bool stuck(std::size_t fruitless) const {
    return pass_ + 2 < kPasses && fruitless > classes_.size() / 32 && unexplored_.begin()->first == 1;
  }

  void start_pass() {
    invariant_.salt += pass_;
    unexplored_.clear();
    forms_ = {};
    first_with_ = {};
    each_digest(classes_, order_, invariant_, [&](std::size_t index, std::uint64_t digest) {
      const std::uint64_t* first = first_with_.find(digest);
      classes_[index].shares_digest = first != nullptr;
      if (first != nullptr) classes_[*first].shares_digest = true;
      if (first == nullptr) first_with_.set(digest, index);
    });
    measure(0);
  }

  // The second look.
  [[nodiscard]] std::vector<Form> forms_of(const Batch& batch) const {
    std::vector<Form> forms;
    if (pass_ == 0) {
      Invariant deep = invariant_;
      deep.deep = true;
      deep.apply(batch, order_, forms);
    }
    for (std::size_t i = forms.size(); i < batch.size(); ++i)
      forms.push_back(std::hash<std::string>()(invariant_.canonical_form(batch[i], order_)) | 1);
    return forms;
  }

  void admit(const Candidate& candidate) {
    const bool shares = candidate.form != 0;
    KeyMap<std::uint64_t>& seen = shares ? forms_ : first_with_;
    const std::uint64_t key = shares ? candidate.form : candidate.digest;
    if (seen.find(key) != nullptr) return;
    seen.set(key, classes_.size());
    classes_.push_back({.graph = candidate.graph, .shares_digest = shares});
    if (shares) classes_[*first_with_.find(candidate.digest)].shares_digest = true;
  }

  // Admits the new classes among the switches of the most symmetric ones that are still unexplored.
  // Returns how many it explored.
  std::size_t explore() {
    const std::size_t wanted = std::clamp<std::size_t>(classes_.size() / 32, 1, 1 << 14);
    std::vector<std::size_t> chosen;
    while (chosen.size() < wanted && !unexplored_.empty()) {
      auto& indices = unexplored_.begin()->second;
      chosen.push_back(indices.back());  // the newest lie furthest from what is explored
      indices.pop_back();
      if (indices.empty()) unexplored_.erase(unexplored_.begin());
    }
    std::vector<Candidate> found;  // admitted only after the stage, whose units read what that changes
    constexpr std::size_t kBlock = 16;
    stages_.run(stage_, (chosen.size() + kBlock - 1) / kBlock, [&](std::uint64_t unit, Effort&) -> Stages::Fold {
      const auto block =
          std::span(chosen).subspan(unit * kBlock, std::min<std::size_t>(kBlock, chosen.size() - (unit * kBlock)));
      return [&found, more = candidates_near(block)] { found.insert(found.end(), more.begin(), more.end()); };
    });
    for (const Candidate& candidate : found) admit(candidate);
    return chosen.size();
  }

  [[nodiscard]] std::vector<Candidate> candidates_near(std::span<const std::size_t> indices) const {
    std::vector<Candidate> found;
    Batch batch;
    Batch doubtful;
    std::vector<std::uint64_t> digests;
    std::vector<std::uint64_t> doubtful_digests;
    std::unordered_set<std::uint64_t> new_digests;
    for (const std::size_t index : indices) {
      batch.clear();
      add_switches(classes_[index].graph, order_, batch);
      invariant_.apply(batch, order_, digests);
      doubtful.reserve_more(batch.size());
      const auto own_doubts = std::ssize(doubtful_digests);
      for (const std::uint64_t digest : digests) first_with_.prefetch(digest);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::uint64_t* known = first_with_.find(digests[i]);
        if (known == nullptr && new_digests.insert(digests[i]).second) found.push_back({batch[i], digests[i]});
        if (known == nullptr || !doubted_[*known]) continue;
        // Switches of one graph that share a digest are nearly always images under its automorphisms.
        if (pass_ + 1 < kPasses && std::find(doubtful_digests.begin() + own_doubts, doubtful_digests.end(),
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

  // Queues the classes from `first` on, finding their automorphisms if those are not known yet.
  void measure(std::size_t first) {
    constexpr std::size_t kBlock = 256;
    doubted_.resize(classes_.size());
    stages_.run(stage_, (classes_.size() - first + kBlock - 1) / kBlock,
                [&](std::uint64_t unit, Effort&) -> Stages::Fold {
                  const std::size_t from = first + (unit * kBlock);
                  const std::size_t to = std::min(from + kBlock, classes_.size());
                  std::vector<Form> forms;
                  const Integer graphs = measure_block(from, to, forms);
                  return [=, this] {
                    missing_ -= graphs;
                    for (const Form form : forms) forms_.set(form, 0);
                    for (std::size_t i = from; i < to; ++i) {
                      doubted_[i] = in_doubt(classes_[i]);
                      unexplored_[classes_[i].automorphisms].push_back(static_cast<std::uint32_t>(i));
                    }
                  };
                });
  }

  // Writes to these classes alone. Returns the number of labelled graphs in those that are new.
  Integer measure_block(std::size_t from, std::size_t to, std::vector<Form>& doubted_forms) {
    Batch batch;
    batch.reserve_more(to - from);
    for (std::size_t i = from; i < to; ++i) batch.push(classes_[i].graph);
    std::vector<std::uint64_t> digests;
    std::vector<Colours> colours;
    invariant_.apply(batch, order_, digests, &colours);
    Integer graphs = 0;
    Batch doubtful;
    doubtful.reserve_more(to - from);
    for (std::size_t i = from; i < to; ++i) {
      GraphClass& known = classes_[i];
      if (known.automorphisms == 0) {
        find_automorphisms(known, colours[i - from]);
        graphs += relabellings_ / to_integer(known.automorphisms);
      }
      if (in_doubt(known)) doubtful.push(known.graph);
    }
    doubted_forms = forms_of(doubtful);
    return graphs;
  }

  void find_automorphisms(GraphClass& known, const Colours& colours) const {
    std::vector<std::uint16_t> used(colours.begin(), colours.begin() + order_);
    used.insert(used.end(), colours.begin() + kLargestOrder, colours.begin() + kLargestOrder + order_);
    std::ranges::sort(used);
    known.colours = known.orbits = static_cast<std::uint8_t>(std::ranges::unique(used).begin() - used.begin());
    known.automorphisms = 1;
    if (known.colours == 2 * order_) return;  // an automorphism keeps colours, so it moves nothing
    const analysis::Automorphisms group = for_nauty(known.graph, order_, colours).automorphisms();
    if (group.order > to_integer(UINT64_MAX))
      throw OutOfReach(tell("too-many-automorphisms", "a graph has more than 2^64 automorphisms"));
    known.automorphisms = low_word(group.order);
    known.orbits = 0;
    for (int v = 0; v < 2 * order_; ++v) known.orbits += group.orbits[v] == v ? 1 : 0;
  }

  int order_;
  int degree_;
  Invariant invariant_;
  Stages& stages_;
  Diagnostic stage_;
  Integer relabellings_;
  Integer missing_;  // labelled graphs that no known class accounts for
  int pass_ = 0;
  std::deque<GraphClass> classes_;
  KeyMap<std::uint64_t> first_with_;
  std::vector<bool> doubted_;
  KeyMap<Form> forms_;  // of all classes whose digest is in doubt
  std::map<std::uint64_t, std::vector<std::uint32_t>, std::greater<>> unexplored_;  // by automorphisms
};

}  // namespace

std::deque<GraphClass> classes_in_order(int order, int degree, const Invariant& invariant, Stages& stages) {
  return Generator(order, degree, invariant, stages).run();
}

}  // namespace luoshu::upgrade
