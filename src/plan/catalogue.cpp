#include "plan/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"
#include "engines/beliefs/beliefs.hpp"
#include "engines/latin/latin.hpp"
#include "engines/lines/lines.hpp"
#include "engines/local/local.hpp"
#include "engines/plain/plain.hpp"
#include "engines/roots/roots.hpp"
#include "engines/sat/sat.hpp"
#include "engines/search/search.hpp"

namespace luoshu::plan {

std::vector<Descriptor>& catalogue() {
  static std::vector<Descriptor> all{
      engines::latin::descriptor(),    //
      engines::roots::descriptor(),    //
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
  if (found == catalogue().end()) throw BadInput("there is no such engine");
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

std::string feature_refusal(const Descriptor& engine, const analysis::Problem& problem) {
  if (problem.only(engine.features)) return "";
  return fmt::format("it does not take {}", problem.features.beyond(engine.features));
}

std::string refusal(const Descriptor& engine, const analysis::Problem& problem) {
  return problem.only(engine.features) && engine.refusal ? engine.refusal(problem) : feature_refusal(engine, problem);
}

void refuse_engine(Engine engine, std::string_view verb, std::string_view why) {
  const Descriptor& row = descriptor_of(engine);
  throw BadInput(fmt::format("the engine '{}' cannot {}: {}", row.name, verb, why.empty() ? row.limitation : why));
}

void require_suitable(Engine asked, const analysis::Problem& problem) {
  if (asked == Engine::automatic) return;
  if (const std::string why = refusal(descriptor_of(asked), problem); !why.empty())
    refuse_engine(asked, "take this puzzle", why);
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
