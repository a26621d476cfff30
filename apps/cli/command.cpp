#include "cli/command.hpp"

#include <fmt/format.h>
#include <thread>

#include "cli/console.hpp"
#include "cli/help.hpp"
#include "cli/verbs.hpp"

namespace luoshu::cli {
namespace {

int run_job(Arguments arguments, Link* link) {
  if (is_first_rank(link)) require_separate_files(arguments);
  Job job(std::move(arguments), link);
  try {
    const int status = run_verb(job);
    job.note_what_was_left_out();
    job.commit();
    return status;
  } catch (const Error&) {
    job.note_what_was_left_out();
    throw;
  }
}

}  // namespace

int run(int argc, char** argv, Link* link) {
  const auto fail = [&](int status, std::string_view why) {
    // Most errors are the same on every rank. Rank 0 reports them, and ends the others meanwhile.
    if (!is_first_rank(link)) std::this_thread::sleep_for(std::chrono::seconds(3));
    say(fmt::format("luoshu: {}", why));
    return status;
  };
  choose_language(argc, argv);
  handle_signals();
  const OutOfMemoryGuard guard;
  try {
    Arguments arguments = parse_arguments(argc, argv);
    if (!arguments.help && !arguments.version) return run_job(std::move(arguments), link);
    Output output("-");
    if (is_first_rank(link))
      output.stream() << (arguments.version ? fmt::format("luoshu {}\n", version())
                                            : help_text(find_verb(arguments.verb)));
    output.close();
    return 0;
  } catch (const Error& error) {
    return fail(error.status(), worded(error.diagnostic()));
  } catch (const std::bad_alloc&) {
    return fail(3, worded(tell("out-of-memory", "out of memory")));
  } catch (const std::exception& error) {
    return fail(4, error.what());
  }
}

}  // namespace luoshu::cli
