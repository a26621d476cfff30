// The engines. Nothing else names one.
#pragma once

#include "engines/descriptor.hpp"

namespace luoshu::plan {

using engines::Descriptor;

// What an engine may be unable to do.
enum class Task : std::uint8_t { take, count, find, list, classify, estimate, prove_unique, prove_best };

// Those that are cheap to forecast come first. Only tests change it.
std::vector<Descriptor>& catalogue();

// `automatic` gives the general engine.
const Descriptor& descriptor_of(Engine engine);

// The engine that was asked for, or all but the oracle.
std::vector<const Descriptor*> eligible(Engine asked);

// Why the engine cannot take the puzzle; empty if it can. The first looks at the features alone.
Diagnostic feature_refusal(const Descriptor& engine, const analysis::Problem& problem);
Diagnostic refusal(const Descriptor& engine, const analysis::Problem& problem);

// Throws BadInput. Without a reason, it gives the engine's limitation.
[[noreturn]] void refuse_engine(Engine engine, Task task, const Diagnostic& why = {});

// Throws BadInput if an engine was asked for, and cannot take the puzzle.
void require_suitable(Engine asked, const analysis::Problem& problem);

// The engine that was asked for. Failing that, one that outruns the general engine on this puzzle, or else that one.
const Descriptor& searcher_for(const analysis::Problem& problem, Engine asked);

}  // namespace luoshu::plan
