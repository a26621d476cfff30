// The `luoshu` command: parse, call the library, print.
#pragma once

#include <luoshu/link.hpp>
#include <luoshu/options.hpp>

namespace luoshu::cli {

// Returns the exit status. With a link, the verb must be `count`, and only rank 0 prints its answer.
// `on_progress` takes the place of the progress bar.
int run(int argc, char** argv, Link* link = nullptr, const std::function<void(const Progress&)>& on_progress = {});

}  // namespace luoshu::cli
