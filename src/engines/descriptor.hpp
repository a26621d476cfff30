// All that the rest of the program knows of an engine. It leaves empty whatever it cannot do.
#pragma once

#include <luoshu/options.hpp>

#include "engines/plan.hpp"
#include "engines/tree.hpp"

namespace luoshu::engines {

using analysis::CellPair;

// For a portfolio: several solvers that take turns on one puzzle, until one of them settles it.
struct PortfolioSettings {
  std::uint64_t seed = 0;
  bool at_random = false;  // so that another seed is likely to give another solution
  bool alone = false;      // the engine was asked for by name
  bool small = false;      // so few cells are open that backtracking is likely to win
};

struct Solver {
  std::unique_ptr<Finder> finder;
  double share = 1;  // of each round's work
  int turn = 0;      // the lowest goes first in a round, and so wins a tie
};
using Solvers = std::vector<Solver>;

inline Offer<Solvers> lone_solver(Offer<Finder> finder, double share = 1, int turn = 0) {
  if (!finder.taken) return finder.refusal;
  Solvers solvers;
  solvers.push_back({std::move(finder.taken), share, turn});
  return solvers;
}

struct ClassMethod {
  std::string name;
  Role role = Role::main;
  std::function<Offer<ClassFinder>(const SharedProblem&, UpTo)> make;
};

// One line of the comparison that `explain` makes: the search with only some of its pruning.
struct Ablation {
  Diagnostic name;
  std::function<Offer<Counter>()> counter;
};

// Takes grids of givens one after another, and overwrites each that has a solution with its first. Returns how many
// each has, up to `wanted`. Several threads may call it at once.
using BatchSolver = std::function<std::vector<int>(std::span<Value> grids, int wanted, Effort&)>;

struct Descriptor {
  enum class Standing : std::uint8_t {
    specialist,
    general,  // it takes nearly anything, so it is the one to ask where no forecast decides
    oracle    // only for checking, or when it is asked for
  };

  Engine engine = Engine::automatic;
  std::string_view name;
  Standing standing = Standing::specialist;
  Diagnostic limitation;  // why it does not do what it leaves empty
  Features features;
  // Why it cannot take a puzzle that has only those features; empty if it can. The factories assume that it can.
  std::function<Diagnostic(const Problem&)> refusal;

  std::vector<Method> methods;  // of counting
  std::vector<ClassMethod> class_methods;
  std::function<std::vector<Ablation>(const SharedProblem&)> ablations;

  std::function<Offer<Solvers>(const SharedProblem&, const PortfolioSettings&)> finders;
  bool complete = true;  // its finders can show that there is no other solution
  // In these two, solutions must also satisfy the inequalities.
  std::function<OrderedTrees(const SharedProblem&, const std::vector<CellPair>&)> trees;
  std::function<std::unique_ptr<Lister>(const SharedProblem&, const std::vector<CellPair>&)> lister;
  // Over every solution, not one of each class.
  std::function<std::unique_ptr<Selector>(const SharedProblem&)> selector;
  // It has limits of its own, whatever `refusal` says.
  std::function<Offer<Estimator>(const SharedProblem&)> estimator;

  // It is faster than the general engine on all that it takes, so it is asked in its place to list and to prove.
  bool outruns_search = false;
  // Whether it counts this puzzle so much faster than any other engine that none is worth a forecast.
  std::function<bool(const Problem&)> unrivalled;
  // For many sets of givens to one puzzle, which has none of its own.
  std::function<BatchSolver(const Problem&)> batch_solver;
};

inline OrderedTrees same_at_any_depth(std::shared_ptr<const Tree> tree) {
  return [tree = std::move(tree)](int) { return tree; };
}

}  // namespace luoshu::engines
