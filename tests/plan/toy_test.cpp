#include "plan/toy/toy.hpp"

#include <deque>
#include <future>

#include "files.hpp"

namespace luoshu::test {

class ToyEngine : public WithFiles {
 protected:
  ToyEngine() { plan::catalogue().insert(plan::catalogue().begin(), toy::descriptor()); }

  static engines::Table merged(const std::vector<std::string>& journals) {
    exec::Session session({});
    return verbs::merge(journals, session).by_label.value();
  }

  const Puzzle grid_{{.family = "grid", .size = "3x4", .values = "1..7", .repeats = true}};
  const engines::Table truth_{{"even sum", (power(7, 12) + 1) / 2}, {"odd sum", (power(7, 12) - 1) / 2}};
};

// Ranks as threads.
class LocalLink final : public Link {
 public:
  struct Post {
    std::mutex mutex;
    std::array<std::deque<Message>, 3> boxes;
  };
  LocalLink(Post& post, int rank) : post_(post), rank_(rank) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return 3; }
  void send(int to, const std::string& text) override {
    const std::scoped_lock lock(post_.mutex);
    post_.boxes[to].push_back({rank_, text});
  }
  std::optional<Message> receive() override {
    const std::scoped_lock lock(post_.mutex);
    if (post_.boxes[rank_].empty()) return std::nullopt;
    Message message = post_.boxes[rank_].front();
    post_.boxes[rank_].pop_front();
    return message;
  }

 private:
  Post& post_;
  int rank_;
};

TEST_F(ToyEngine, NeedsOnlyItsRow) {
  Engine named{};
  parse("toy", named);
  EXPECT_EQ(named, toy::kEngine);
  EXPECT_EQ(count(grid_), 13841287201);
  EXPECT_EQ(count(grid_).engine, toy::kEngine);
  EXPECT_TRUE(mentions(explain(grid_), "toy/1"));
  EXPECT_EQ(count_of({.family = "grid", .size = "2", .repeats = true}, {.double_check = true}), "256");
  EXPECT_TRUE(mentions(message_of<BadInput>([&] { count(magic(3), {.engine = named}); }), "does not take sums"));
  EXPECT_TRUE(mentions(message_of<BadInput>([&] { solve(grid_, {.engine = named}); }), "it only counts"));
  EXPECT_EQ(count(magic(3)), 8);
}

TEST_F(ToyEngine, LabelsAndResiduesSurviveResumingAndShards) {
  for (std::uint64_t shard = 1; shard <= 3; ++shard)
    count_shard(grid_, {shard, 3}, {.journal = file(std::to_string(shard))});
  EXPECT_EQ(merged({file("3"), file("1"), file("2")}), truth_);
  EXPECT_EQ(count(grid_, {.journal = file("2")}), 13841287201);
  EXPECT_EQ(merged({file("2")}), truth_);
}

TEST_F(ToyEngine, LabelsAndResiduesSurviveACluster) {
  // Rank 0 takes its time, so that the others do units too.
  struct Slow final : engines::Counter {
    engines::Split prepare(engines::Stages& stages) override { return inner->prepare(stages); }
    [[nodiscard]] engines::Counts count(std::uint64_t unit, engines::Effort& effort) const override {
      if (std::this_thread::get_id() != first) ++*remote;
      while (*remote == 0) std::this_thread::yield();
      return inner->count(unit, effort);
    }
    std::unique_ptr<engines::Counter> inner;
    std::thread::id first;
    std::atomic<int>* remote = nullptr;
  };
  std::atomic<int> remote = 0;
  auto& open = plan::catalogue()[0].methods[0].open;
  open = [&remote, inner = open, first = std::this_thread::get_id()](const auto& problem, const auto& plan) {
    auto slow = std::make_unique<Slow>();
    std::tie(slow->inner, slow->first, slow->remote) = std::tuple(inner(problem, plan).taken, first, &remote);
    return slow;
  };
  LocalLink::Post post;
  const auto run = [&](int rank) {
    LocalLink link(post, rank);
    return count_together(grid_, link, {}, {.threads = 1, .journal = file("j")});
  };
  const std::array others{std::async(std::launch::async, run, 1), std::async(std::launch::async, run, 2)};
  EXPECT_EQ(run(0), 13841287201);
  EXPECT_EQ(merged({file("j")}), truth_);
}

TEST_F(ToyEngine, AWrongResidueIsCaught) {
  count(grid_, {.journal = file("j")});
  const journal::JournalContents held = journal::read_journal(file("j"), verbs::read_header);
  const journal::JournalLines lines(*held.header);
  for (std::size_t spoiled = 0; spoiled < 6; ++spoiled) {
    std::string text = lines.header();
    for (auto [unit, counts] : held.counts) {
      counts[spoiled] += unit == 3 ? 1 : 0;
      text += lines.unit(unit, counts);
    }
    EXPECT_TRUE(mentions(message_of<RunFailed>([&] { merge({file("wrong", text)}); }), "residues"));
  }
}

}  // namespace luoshu::test
