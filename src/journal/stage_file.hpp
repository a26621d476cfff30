// What an early stage made, in a file beside a journal. Any count whose journal is in that folder may use it.
#pragma once

#include "engines/engine.hpp"

namespace luoshu::journal {

using StageBlock = engines::Stages::Block;

std::string stage_path(const std::string& journal, const std::string& stage);

// It replaces the file whole, or not at all. False if it could not.
bool write_stage(const std::string& path, const std::function<void(StageBlock&)>& next);

enum class StageFile : std::uint8_t { missing, damaged, whole };
// Passes on only blocks whose checksums hold.
StageFile read_stage(const std::string& path, const std::function<void(const StageBlock&)>& take);

}  // namespace luoshu::journal
