// The command for the web page, which runs it in a worker. Progress goes to standard error as lines of its own.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/console.hpp"

int main(int argc, char** argv) {
  return luoshu::cli::run(argc, argv, nullptr, [](const luoshu::Progress& now) {
    luoshu::cli::say(fmt::format("\tprogress {} {}", now.done, now.total));
  });
}
