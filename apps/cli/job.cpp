#include "cli/job.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "cli/console.hpp"

namespace luoshu::cli {

Job::Job(Arguments typed, Link* its_link)
    : arguments(std::move(typed)),
      options(arguments.options),
      link(its_link),
      // The limit of `--compare` is for each of its steps. Rank 0 ends the other ranks.
      deadline(arguments.compare || !is_first_rank(link) ? std::nullopt : options.time_limit),
      output(is_first_rank(link) ? arguments.output : "", arguments.format),
      writer(output.stream(), arguments.format, arguments.writing) {
  // A bar would break into grids that are streaming to the same terminal.
  const bool streams_there = isatty(STDOUT_FILENO) != 0 && arguments.output.empty() && arguments.verb != "count" &&
                             arguments.verb != "estimate" && arguments.verb != "judge";
  if (!arguments.quiet && error_is_terminal() && !streams_there && is_first_rank(link))
    options.on_progress = progress_bar();
  if (!arguments.quiet) options.on_note = [](const Message& message) { say(message.diagnostic); };
  if (arguments.stats)
    options.on_statistic = [](std::string_view name, std::string_view value) {
      say(fmt::format("{}: {}", name, value));
    };
  if (arguments.verb != "generate") writer.set_heading({arguments.typed.title});
}

Subject Job::subject() {
  Subject named = subject_of(arguments);
  title = named.spec.title;
  if (arguments.verb != "generate") writer.set_heading({title});
  writer.set_spec(named.spec);
  note(named.spec.note.diagnostic);
  if (named.spec.grid && !named.grid_file.empty() && arguments.verb != "check")
    note(tell("grid-replaced", "{file} takes the place of the puzzle file's own grid",
              named.grid_file == "-" ? "stdin" : named.grid_file));
  return named;
}

Puzzle Job::puzzle(Subject named) {
  if (named.grid_file.empty()) return Puzzle(named.spec);
  if (link != nullptr && named.grid_file == "-")
    throw BadInput(tell("ranks-need-file", "every rank reads the grid, so name a file in place of '-'"));
  GridReader& grids = open_grids(named.grid_file, named.spec);
  named.spec.grid = grids.next();
  input->on_silence = [] { return false; };  // whoever sent it is waiting for the answer
  if (const auto second = grids.next())
    throw BadInput(tell("verb-takes-one-grid", "a second grid starts here, and {verb} takes one", arguments.verb)
                       .at(second->origin));
  note_what_was_left_out();
  return Puzzle(named.spec);
}

GridReader& Job::open_grids(const std::string& path, const Spec& spec) {
  if (is_first_rank(link)) require_not_written(path, arguments);
  input.emplace(path, output);
  return grids_.emplace(input->stream(), input->name(), spec, arguments.writing.blank, arguments.reading);
}

void Job::print(std::string_view text) {
  clear_progress();
  printed_ = true;
  output.stream() << text;
}

void Job::note(const Diagnostic& what) const {
  if (!what.empty() && !arguments.quiet && is_first_rank(link)) say(what);
}

void Job::note_what_was_left_out() {
  if (grids_ && !std::exchange(noted_, true)) note(grids_->note().diagnostic);
}

void Job::commit() {
  clear_progress();
  if (nothing_to_write) return;
  if (!printed_) writer.finish();  // which would add an empty document to a report
  output.close();
  if (key) key->close();
  finish_undisturbed();
  if (key) key->commit();
  output.commit();
}

}  // namespace luoshu::cli
