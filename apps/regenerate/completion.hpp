// Completion scripts for the shells, made from the tables of verbs, options and families.
#pragma once

#include <string>

namespace luoshu::cli {

std::string bash_completion();
std::string zsh_completion();

}  // namespace luoshu::cli
