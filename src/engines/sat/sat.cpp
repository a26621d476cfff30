#include "engines/sat/sat.hpp"

#include <algorithm>
#include <cadical.hpp>

#include "analysis/cnf.hpp"

namespace luoshu::engines::sat {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

class SatFinder final : public Finder, CaDiCaL::Terminator {
 public:
  SatFinder(SharedProblem problem, std::uint64_t seed) : problem_(std::move(problem)), seed_(seed) {}

  bool advance(Effort& effort, const Visitor& visit) override {
    if (!solver_) load();
    // A conflict takes longer the more variables there are to propagate, and clauses to propagate them through.
    const std::uint64_t conflict_cost = 20 + std::max(meanings_.size() / 100, clauses_ / 500);
    while (true) {
      solver_->limit("conflicts",
                     static_cast<int>(std::min<std::uint64_t>((effort.left() / conflict_cost) + 1, INT32_MAX)));
      const int result = solver_->solve();
      if (stop_) std::rethrow_exception(stop_);
      if (result != kSatisfiable) return result == kUnsatisfiable;
      if (!visit(take_solution()) || !effort.spend(conflict_cost)) return false;
    }
  }

 private:
  // No exception may pass through CaDiCaL.
  bool terminate() override {
    try {
      poll_for_stop();
    } catch (...) {
      stop_ = std::current_exception();
    }
    return stop_ != nullptr;
  }

  void load() {
    analysis::Cnf cnf = analysis::encode(*problem_, analysis::matched_candidates(*problem_));
    auto solver = std::make_unique<CaDiCaL::Solver>();
    solver->set("quiet", 1);
    solver->set("seed", static_cast<int>(seed_ % 1'000'000'000));
    solver->connect_terminator(this);
    for (const int literal : cnf.literals) {
      if (literal == 0) poll_for_stop();
      solver->add(literal);
    }
    meanings_ = std::move(cnf.meanings);
    clauses_ = cnf.clauses;
    solver_ = std::move(solver);
  }

  // Also forbids it from now on.
  Solution take_solution() {
    Solution solution(problem_->cells());
    std::vector<int> chosen;
    for (int variable = 1; variable <= std::ssize(meanings_); ++variable) {
      if (solver_->val(variable) < 0) continue;
      solution[meanings_[variable - 1].cell] = meanings_[variable - 1].value;
      chosen.push_back(variable);
    }
    for (const int variable : chosen) solver_->add(-variable);
    solver_->add(0);
    return solution;
  }

  SharedProblem problem_;
  std::uint64_t seed_;
  std::exception_ptr stop_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
  std::vector<analysis::Cnf::Meaning> meanings_;
  std::size_t clauses_ = 0;
};

}  // namespace

Descriptor descriptor() {
  return {.engine = Engine::sat,
          .name = "sat",
          .limitation = tell("only-finds", "it only finds solutions"),
          .features = analysis::kClausal,
          .refusal = analysis::cnf_refusal,
          .finders = [](const SharedProblem& problem, const PortfolioSettings& portfolio) -> Offer<Solvers> {
            if (portfolio.at_random && !portfolio.alone)
              return tell("sat-not-random", "its solutions hardly vary with the seed");
            const bool sums = !problem->equations.empty() || !problem->domain().repeats;
            if (sums && !portfolio.alone) return tell("sat-slow-at-sums", "search is faster at sums");
            return lone_solver(std::make_unique<SatFinder>(problem, portfolio.seed), 1, 1);
          }};
}

}  // namespace luoshu::engines::sat
