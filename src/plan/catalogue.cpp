#include "plan/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "engines/beliefs/beliefs.hpp"
#include "engines/lanes/lanes.hpp"
#include "engines/latin/latin.hpp"
#include "engines/lines/lines.hpp"
#include "engines/local/local.hpp"
#include "engines/orbits/orbits.hpp"
#include "engines/plain/plain.hpp"
#include "engines/roots/roots.hpp"
#include "engines/sat/sat.hpp"
#include "engines/search/search.hpp"

namespace luoshu::plan {

std::vector<Descriptor>& catalogue() {
  static std::vector<Descriptor> all{
      engines::latin::descriptor(),    //
      engines::roots::descriptor(),    //
      engines::orbits::descriptor(),   //
      engines::lanes::descriptor(),    //
      engines::search::descriptor(),   //
      engines::lines::descriptor(),    //
      engines::beliefs::descriptor(),  //
      engines::local::descriptor(),    //
      engines::sat::descriptor(),      //
      engines::plain::descriptor(),    //
  };
  return all;
}

const Descriptor& descriptor_of(Engine engine) {
  const auto found = std::ranges::find_if(catalogue(), [&](const Descriptor& row) {
    return engine == Engine::automatic ? row.standing == Descriptor::Standing::general : row.engine == engine;
  });
  if (found == catalogue().end()) throw BadInput(tell("no-such-engine", "there is no such engine"));
  return *found;
}

std::vector<const Descriptor*> eligible(Engine asked) {
  if (asked != Engine::automatic) return {&descriptor_of(asked)};
  std::vector<const Descriptor*> rows;
  for (const Descriptor& row : catalogue()) {
    if (row.standing != Descriptor::Standing::oracle) rows.push_back(&row);
  }
  return rows;
}

Diagnostic feature_refusal(const Descriptor& engine, const analysis::Problem& problem) {
  if (problem.only(engine.features)) return {};
  return tell("features-not-taken", "it does not take {features}", problem.features.beyond(engine.features));
}

Diagnostic refusal(const Descriptor& engine, const analysis::Problem& problem) {
  return problem.only(engine.features) && engine.refusal ? engine.refusal(problem) : feature_refusal(engine, problem);
}

void refuse_engine(Engine engine, Task task, const Diagnostic& why) {
  const Descriptor& row = descriptor_of(engine);
  const std::string_view name = row.name;
  const Diagnostic& reason = why.empty() ? row.limitation : why;
  const std::array by_task{
      tell("engine-refuses", "the engine '{engine}' cannot take this puzzle: {reason}", name, reason),
      tell("engine-cannot-count", "the engine '{engine}' cannot count: {reason}", name, reason),
      tell("engine-cannot-find", "the engine '{engine}' cannot find a solution: {reason}", name, reason),
      tell("engine-cannot-list", "the engine '{engine}' cannot list solutions: {reason}", name, reason),
      tell("engine-cannot-classify", "the engine '{engine}' cannot find classes: {reason}", name, reason),
      tell("engine-cannot-estimate", "the engine '{engine}' cannot estimate this: {reason}", name, reason),
      tell("engine-cannot-prove-unique",
           "the engine '{engine}' cannot show that a solution is unique: only a complete method can", name),
      tell("engine-cannot-prove-best",
           "the engine '{engine}' cannot show that a solution is best: only a complete method can", name)};
  throw BadInput(by_task.at(static_cast<std::size_t>(task)).about("engine"));
}

const Descriptor& searcher_for(const analysis::Problem& problem, Engine asked) {
  for (const Descriptor* row : eligible(asked)) {
    if (row->outruns_search && refusal(*row, problem).empty()) return *row;
  }
  return descriptor_of(asked);
}

void require_suitable(Engine asked, const analysis::Problem& problem) {
  if (asked == Engine::automatic) return;
  if (const Diagnostic why = refusal(descriptor_of(asked), problem); !why.empty())
    refuse_engine(asked, Task::take, why);
}

}  // namespace luoshu::plan

namespace luoshu {

std::string_view name(Engine engine) { return engine == Engine::automatic ? "auto" : plan::descriptor_of(engine).name; }

void parse(std::string_view word, Engine& engine) {
  std::vector<Engine> all{Engine::automatic};
  for (const plan::Descriptor& row : plan::catalogue()) all.push_back(row.engine);
  std::ranges::sort(all);
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), [](Engine each) { return name(each); });
  engine = all[choose_word("engine", word, names)];
}

}  // namespace luoshu
