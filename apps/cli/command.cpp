#include "cli/command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "cli/check_reports.hpp"
#include "cli/console.hpp"
#include "cli/ending.hpp"
#include "cli/help.hpp"
#include "cli/input.hpp"
#include "cli/judge.hpp"
#include "cli/parse.hpp"
#include "cli/reports.hpp"

namespace luoshu::cli {
namespace {

bool is_first_rank(const Link* link) { return link == nullptr || link->rank() == 0; }

// Each puzzle that is replaced gives its place to the next one beyond the limit.
void generate_replacing(const Puzzle& puzzle, const std::vector<std::uint64_t>& replaced,
                        const std::function<bool(const Grid&, const Grid&)>& take, Options options) {
  if (replaced.empty()) return generate(puzzle, take, options);
  const std::uint64_t limit = options.limit.value_or(1);
  if (std::ranges::max(replaced) > limit)
    throw BadInput(fmt::format("--replace: the puzzles are numbered from 1 to {}", limit));
  options.limit = limit + replaced.size();
  std::vector<std::pair<Grid, Grid>> posed;
  generate(
      puzzle,
      [&](const Grid& givens, const Grid& answer) { return !posed.emplace_back(givens, answer).first.cells.empty(); },
      options);
  for (std::size_t i = limit; i < posed.size(); ++i) posed[replaced[i - limit] - 1] = posed[i];
  for (std::size_t i = 0; i < posed.size() && i < limit; ++i) take(posed[i].first, posed[i].second);
}

// The time limit, from the start of the process. The library is given a moment to stop first, with its own message.
class Deadline {
 public:
  explicit Deadline(std::optional<Seconds> limit) : limit_(limit) { allow(Seconds(0.25)); }

  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  void allow(Seconds extra) const {
    if (limit_) set_backstop(*limit_ - elapsed() + extra, *limit_);
  }

  void check() const {
    if (limit_ && elapsed() > *limit_) throw OutOfReach(time_limit_message(*limit_));
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Seconds> limit_;
};

class Command {
 public:
  Command(Arguments arguments, Link* link)
      : arguments_(std::move(arguments)),
        options_(arguments_.options),
        link_(link),
        // The limit of `--compare` is for each rung. Rank 0 ends the other ranks.
        deadline_(arguments_.compare || !is_first_rank(link) ? std::nullopt : options_.time_limit),
        output_(is_first_rank(link) ? arguments_.output : "", arguments_.format),
        writer_(output_.stream(), arguments_.format) {
    // A bar would break into grids that are streaming to the same terminal.
    const bool streams_there = isatty(STDOUT_FILENO) != 0 && arguments_.output.empty() && arguments_.verb != "count" &&
                               arguments_.verb != "estimate" && arguments_.verb != "judge";
    if (!arguments_.quiet && error_is_terminal() && !streams_there && !options_.on_progress)
      options_.on_progress = progress_bar();
    if (!arguments_.quiet) options_.on_note = say;
    if (arguments_.stats)
      options_.on_statistic = [](std::string_view name, std::string_view value) {
        say(fmt::format("{}: {}", name, value));
      };
  }

  int run() {
    const std::map<std::string_view, void (Command::*)()> verbs{
        {"count", &Command::count},      {"list", &Command::list},         {"solve", &Command::solve},
        {"check", &Command::check},      {"estimate", &Command::estimate}, {"make", &Command::make},
        {"sample", &Command::sample},    {"generate", &Command::generate}, {"explain", &Command::explain},
        {"export", &Command::export_to}, {"show", &Command::show},         {"classify", &Command::classify},
        {"merge", &Command::merge},      {"judge", &Command::judge}};
    if (link_ != nullptr && arguments_.verb != "count")
      throw BadInput("luoshu-mpi only counts; use luoshu for the other verbs");
    if (arguments_.verb != "generate") writer_.set_heading({arguments_.typed.title});
    try {
      (this->*verbs.at(arguments_.verb))();
    } catch (const Error&) {
      say_what_was_left_out();
      throw;
    }
    say_what_was_left_out();
    clear_progress();
    if (!nothing_to_write_) commit();
    return unproved_ ? 3 : answer_is_no_ ? 1 : 0;
  }

 private:
  void commit() {
    if (!printed_) writer_.finish();  // which would add an empty document to a report
    output_.close();
    if (key_) key_->close();
    finish_undisturbed();
    if (key_) key_->commit();
    output_.commit();
  }

  GridReader& open_grids(const std::string& path, const Spec& spec) {
    if (is_first_rank(link_)) require_not_written(path, arguments_);
    input_.emplace(path, output_);
    return grids_.emplace(input_->stream(), input_->name(), spec, arguments_.blank, arguments_.reading);
  }

  void say_what_was_left_out() {
    if (!grids_ || arguments_.quiet || !is_first_rank(link_) || std::exchange(noted_, true)) return;
    if (const std::string note = grids_->note(); !note.empty()) say(note);
  }

  Subject subject() {
    Subject named = subject_of(arguments_);
    title_ = named.spec.title;
    if (arguments_.verb != "generate") writer_.set_heading({title_});
    if (!named.spec.note.empty() && !arguments_.quiet && is_first_rank(link_)) say(named.spec.note);
    if (named.spec.grid && !named.grid_file.empty() && arguments_.verb != "check" && !arguments_.quiet &&
        is_first_rank(link_))
      say(fmt::format("{} takes the place of the puzzle file's own grid",
                      named.grid_file == "-" ? "stdin" : named.grid_file));
    return named;
  }

  GridReader& open_only_grid_file() {
    return open_grids(only_word("one grid file, or '-' for standard input"), arguments_.typed);
  }

  void print(std::string_view text) {
    clear_progress();
    printed_ = true;
    output_.stream() << text;
  }

  [[nodiscard]] bool draws() const { return arguments_.format == Format::svg || arguments_.format == Format::html; }

  void require_no_picture() const {
    if (draws()) throw BadInput(fmt::format("{} has no picture to draw; use --format text or json", arguments_.verb));
  }

  const std::string& only_word(std::string_view what) const {
    if (arguments_.words.size() != 1) throw BadInput(fmt::format("{} takes {}", arguments_.verb, what));
    return arguments_.words[0];
  }

  // The puzzle, with the givens of its grid file.
  [[nodiscard]] Puzzle puzzle() {
    Subject subject = this->subject();
    if (subject.grid_file.empty()) return Puzzle(subject.spec);
    if (link_ != nullptr && subject.grid_file == "-")
      throw BadInput("every rank reads the grid, so name a file in place of '-'");
    GridReader& grids = open_grids(subject.grid_file, subject.spec);
    subject.spec.grid = grids.next();
    input_->on_silence = [] { return false; };  // whoever sent it is waiting for the answer
    if (const auto second = grids.next())
      throw BadInput(fmt::format("{}: a second grid starts here, and {} takes one", second->origin, arguments_.verb));
    say_what_was_left_out();
    return Puzzle(subject.spec);
  }

  void count() {
    require_no_picture();
    const Puzzle subject = puzzle();
    deadline_.allow(Seconds(1));  // to bring its journal up to date
    std::optional<Count> total;
    if (link_ != nullptr) {
      total = count_together(subject, *link_, arguments_.shard, options_);
    } else if (arguments_.shard) {
      count_shard(subject, *arguments_.shard, options_);
    } else {
      total = luoshu::count(subject, options_);
    }
    nothing_to_write_ = !total;
    if (!total) return;
    if (error_is_terminal() && !arguments_.quiet) {
      say(fmt::format("{}: {}", subject.description(),
                      options_.up_to == UpTo::nothing ? "all solutions, rotations and reflections included"
                                                      : fmt::format("classes up to {}", name(options_.up_to))));
    }
    print(report(*total, deadline_.elapsed().count(), arguments_.format));
  }

  void merge() {
    require_no_picture();
    const Count total = luoshu::merge(arguments_.words, options_);
    print(report(total, deadline_.elapsed().count(), arguments_.format));
  }

  void estimate() {
    require_no_picture();
    const Puzzle subject = puzzle();
    // It samples for the whole limit from now, and only then has its answer.
    deadline_.allow(deadline_.elapsed() + Seconds(2) + (options_.time_limit.value_or(Seconds(0)) / 10));
    const Estimate found = luoshu::estimate(subject, options_);
    if (!arguments_.quiet) say("by " + found.method);
    print(report(found, options_.up_to, arguments_.format));
  }

  void list() { luoshu::list(puzzle(), writer_, options_); }

  // True if the grid went out with them.
  bool print_steps(const Answer& answer) {
    const Format format = arguments_.format;
    if (draws() || format == Format::latex || format == Format::long_table) {
      for (const Step& step : answer.steps) say(step.text);
      return false;
    }
    print(report_steps(answer, format));
    return format == Format::json || format == Format::csv;
  }

  void solve() {
    const Subject subject = this->subject();
    std::size_t answers = 0;
    std::string held_word;  // a lone puzzle's "none" is not printed, so the first waits for a second
    const auto release_word = [&] {
      if (!held_word.empty()) writer_.write_word(std::exchange(held_word, {}));
    };
    const auto take = [&](const Grid& givens, const Answer& answer) {
      clear_progress();
      release_word();
      ++answers;
      unproved_ |= !answer.bound.empty();
      if (!answer.bound.empty())
        say(fmt::format("not proved best: this solution has the value {}, and the best is {}", answer.value,
                        answer.bound));
      if (answer.grid && options_.steps && print_steps(answer)) return;
      if (answer.grid) return writer_.write(*answer.grid, {.givens = &givens});
      answer_is_no_ = true;
      say(givens.origin.empty() ? answer.reason : givens.origin + ": " + answer.reason);
      held_word = answer.several ? "several" : "none";
      if (answers > 1) release_word();
    };
    if (subject.grid_file.empty()) {
      const Puzzle alone(subject.spec);
      take(alone.givens(), luoshu::solve(alone, options_));
    } else {
      Spec spec = subject.spec;
      spec.grid.reset();  // the file that was typed wins
      GridReader& grids = open_grids(subject.grid_file, spec);
      // A program that waits for each answer sends no second.
      input_->on_silence = [&] {
        if (output_.is_live()) release_word();
        output_.stream().flush();
        return true;
      };
      solve_each(spec, grids, take, options_);
    }
    nothing_to_write_ = !held_word.empty();
  }

  void check() {
    Subject subject = this->subject();
    if (arguments_.all && arguments_.totals) throw BadInput("--totals is for single grids, and does not go with --all");
    if (arguments_.all) return check_whole_list(subject);
    if (options_.up_to != UpTo::nothing) throw BadInput("check takes --up-to only with --all");
    Failures failures;
    const auto take = [&](const Grid& grid, const Verdict& verdict) {
      answer_is_no_ |= !verdict.passed();
      if (const std::string message = failures.add(grid, verdict); !message.empty()) say(message);
      const auto totals = draws() || arguments_.totals ? std::optional(line_totals(subject.spec, grid)) : std::nullopt;
      if (draws()) return writer_.write(grid, {.faults = verdict.cells, .totals = *totals});
      print(report(verdict, grid, failures.grids(), totals, arguments_.format));
    };
    if (subject.grid_file.empty()) {
      const std::optional<Grid> own = std::exchange(subject.spec.grid, std::nullopt);
      if (!own) throw BadInput("check needs a grid file, or '-' for standard input");
      return take(*own, luoshu::check(subject.spec, *own));
    }
    check_each(subject.spec, open_grids(subject.grid_file, subject.spec), take, options_);
    if (const std::string summary = failures.summary(); !summary.empty()) say(summary);
  }

  void check_whole_list(const Subject& subject) {
    require_no_picture();
    if (subject.grid_file.empty()) throw BadInput("check --all needs a file of grids, or '-' for standard input");
    const ListVerdict verdict = check_all(subject.spec, open_grids(subject.grid_file, subject.spec), options_);
    answer_is_no_ = !verdict.passed();
    if (answer_is_no_) say(reasons_of(verdict));
    print(report(verdict, arguments_.format));
  }

  void make() { writer_.write_design(luoshu::make(puzzle(), options_), options_.method); }

  void sample() {
    const Puzzle subject = puzzle();
    const Grid givens = subject.givens();
    std::vector<Grid> design;
    const std::size_t squares = options_.method == "orthogonal" || givens.rows % 2 == 1 ? 2 : 1;
    const auto take = [&](const Grid& grid) {
      if (options_.method.empty()) writer_.write(grid, {.givens = &givens});
      if (!options_.method.empty()) design.push_back(grid);
      if (design.size() == squares) writer_.write_design(std::exchange(design, {}), options_.method);
      return true;
    };
    luoshu::sample(subject, take, options_);
  }

  void generate() {
    std::optional<GridWriter> key;
    if (!arguments_.answers.empty()) {
      // On one stream, each answer follows its puzzle.
      const auto descriptor = Destination(arguments_.answers).descriptor;
      const bool shared = descriptor && descriptor == output_.destination().descriptor;
      key.emplace(shared ? output_.stream() : key_.emplace(arguments_.answers, arguments_.answers_format).stream(),
                  arguments_.answers_format);
    }
    const auto take = [&](const Grid& givens, const Grid& answer) {
      writer_.write(givens, {.givens = &givens, .answer = &answer});
      if (key) key->write(answer, {.givens = &givens, .answer = &answer});
      return true;
    };
    const Puzzle subject = puzzle();
    writer_.set_heading({title_, &subject});
    if (key) key->set_heading({title_, &subject, true});
    generate_replacing(subject, arguments_.replaced, take, options_);
    writer_.finish();
    if (key) key->finish();
  }

  void explain() { print(luoshu::explain(puzzle(), arguments_.compare, options_)); }

  void export_to() {
    if (arguments_.language.empty()) throw BadInput("export needs --to minizinc or --to cnf");
    const std::string model = export_model(puzzle(), arguments_.language);
    constexpr std::string_view kNote = "\n% Note: ";
    if (const std::size_t at = model.rfind(kNote); at != std::string::npos && !arguments_.quiet)
      say(model.substr(at + kNote.size(), model.find('\n', at + 1) - at - kNote.size()));
    print(model);
  }

  void show() {
    GridReader& grids = open_only_grid_file();
    while (const auto grid = grids.next()) {
      deadline_.check();
      writer_.write(*grid);
    }
  }

  void classify() {
    require_no_picture();
    GridReader& grids = open_only_grid_file();
    for (bool first = true; const auto grid = grids.next(); first = false) {
      deadline_.check();
      print(report(luoshu::classify(*grid, {.threads = 1}), arguments_.format, first));
    }
  }

  void judge() {
    const std::string& problem = only_word("one name: latin, lanqiao-magic4 or p1274");
    require_not_written("-", arguments_);
    cli::judge(problem, input_.emplace("-", output_).stream(), output_.stream(), options_);
  }

  const Arguments arguments_;
  Options options_;
  Link* link_;
  Deadline deadline_;
  Output output_;
  std::optional<Output> key_;
  std::optional<Input> input_;
  std::optional<GridReader> grids_;
  GridWriter writer_;
  std::string title_;
  bool printed_ = false;
  bool noted_ = false;
  bool answer_is_no_ = false;
  bool unproved_ = false;
  bool nothing_to_write_ = false;  // so that `-o` leaves its file alone
};

}  // namespace

int run(int argc, char** argv, Link* link, const std::function<void(const Progress&)>& on_progress) {
  const auto fail = [&](int status, std::string_view why) {
    // Most errors are the same on every rank. Rank 0 reports them, and ends the others meanwhile.
    if (!is_first_rank(link)) std::this_thread::sleep_for(std::chrono::seconds(3));
    say(fmt::format("luoshu: {}", why));
    return status;
  };
  handle_signals();
  const OutOfMemoryGuard guard;
  try {
    Arguments arguments = parse_arguments(argc, argv);
    arguments.options.on_progress = on_progress;
    if (!arguments.help && !arguments.version) {
      if (is_first_rank(link)) require_separate_files(arguments);
      return Command(std::move(arguments), link).run();
    }
    Output output("-");
    if (is_first_rank(link))
      output.stream() << (arguments.version ? fmt::format("luoshu {}\n", version())
                                            : help_text(find_verb(arguments.verb)));
    output.close();
    return 0;
  } catch (const NoSolution& error) {
    return fail(1, worded(error.diagnostic()));
  } catch (const BadInput& error) {
    return fail(2, worded(error.diagnostic()));
  } catch (const OutOfReach& error) {
    return fail(3, worded(error.diagnostic()));
  } catch (const Error& error) {
    return fail(4, worded(error.diagnostic()));
  } catch (const std::bad_alloc&) {
    return fail(3, "out of memory");
  } catch (const std::exception& error) {
    return fail(4, error.what());
  }
}

}  // namespace luoshu::cli
