// The `luoshu` command: parse, call the library, print.
#pragma once

#include <luoshu/link.hpp>

namespace luoshu::cli {

// Returns the exit status. With a link, the verb must be `count`, and only rank 0 prints its answer.
int run(int argc, char** argv, Link* link = nullptr);

}  // namespace luoshu::cli
