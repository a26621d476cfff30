#include "cli/verbs.hpp"

#include <fmt/format.h>

#include <luoshu/json.hpp>
#include <utility>

#include "cli/check_reports.hpp"
#include "cli/console.hpp"
#include "cli/judge.hpp"
#include "cli/reports.hpp"

namespace luoshu::cli {
namespace {

constexpr int kYes = 0;
constexpr int kNo = 1;
constexpr int kUnproved = 3;

bool draws(const Job& job) { return job.arguments.format == Format::svg || job.arguments.format == Format::html; }

void require_no_picture(const Job& job) {
  if (draws(job))
    throw BadInput(tell("no-picture", "{verb} has no picture to draw; use {@format=text} or json", job.arguments.verb));
}

const std::string& only_word(const Job& job, const Diagnostic& what) {
  if (job.arguments.words.size() != 1)
    throw BadInput(tell("verb-takes", "{verb} takes {what}", job.arguments.verb, what));
  return job.arguments.words[0];
}

GridReader& open_only_grid_file(Job& job) {
  return job.open_grids(only_word(job, tell("one-grid-file", "one grid file, or '-' for standard input")),
                        job.arguments.typed);
}

// Once for each grid of the file, if there is one.
void for_each_puzzle(Job& job, Subject subject,
                     const std::function<void(const Puzzle&, const std::string& origin, bool first)>& take) {
  if (subject.grid_file.empty()) return take(Puzzle(subject.spec), "", true);
  GridReader& grids = job.open_grids(subject.grid_file, subject.spec);
  for (bool first = true; (subject.spec.grid = grids.next()); first = false) {
    job.deadline.check();
    take(Puzzle(subject.spec), subject.spec.grid->origin, first);
  }
}

void count_one(Job& job, const Puzzle& puzzle, bool first) {
  job.deadline.allow(Seconds(1));  // to bring its journal up to date
  std::optional<Count> total;
  if (job.link != nullptr) {
    total = count_together(puzzle, *job.link, job.arguments.shard, job.options);
  } else if (job.arguments.shard) {
    count_shard(puzzle, *job.arguments.shard, job.options);
  } else {
    total = count(puzzle, job.options);
  }
  job.nothing_to_write = !total;
  if (!total) return;
  if (first && error_is_terminal()) {
    job.note(job.options.up_to == UpTo::nothing
                 ? tell("counted-all", "{puzzle}: all solutions, rotations and reflections included",
                        puzzle.description().diagnostic)
                 : tell("counted-classes", "{puzzle}: classes up to {up_to}", puzzle.description().diagnostic,
                        name(job.options.up_to)));
  }
  if (!first && total->is_table && job.arguments.format != Format::json) job.print("\n");
  job.print(report(*total, job.deadline.elapsed().count(), job.arguments.format));
}

// The lines before an order that is out of reach are answers, so they are kept.
int count_range(Job& job, const Subject& subject) {
  if (job.link != nullptr || job.arguments.shard || !subject.grid_file.empty())
    throw BadInput(tell("range-of-orders-whole", "a range of orders goes with no grid file, shard or cluster"));
  Seconds start(0);
  job.nothing_to_write = true;
  const auto take = [&](int order, const Count& total) {
    const Seconds seconds = job.deadline.elapsed() - start;
    start += seconds;
    job.nothing_to_write = false;
    job.print(job.arguments.format == Format::json
                  ? to_json(total, seconds.count(), order) + '\n'
                  : fmt::format("{}{}{}\n", order, job.arguments.format == Format::csv ? ',' : ' ', total.digits));
    job.output.stream().flush();
  };
  job.deadline.allow(Seconds(1));
  try {
    count_orders(subject.spec, take, job.options);
  } catch (const OutOfReach& error) {
    say(error.diagnostic());
    return kUnproved;
  }
  return kYes;
}

int run_count(Job& job) {
  require_no_picture(job);
  Subject subject = job.subject();
  if (has_range_of_orders(subject.spec)) return count_range(job, subject);
  // A journal, and a cluster's ranks, belong to one count.
  if (job.link != nullptr || !job.options.journal.empty() || job.arguments.shard) {
    count_one(job, job.puzzle(std::move(subject)), true);
  } else {
    for_each_puzzle(job, std::move(subject),
                    [&](const Puzzle& puzzle, const std::string&, bool first) { count_one(job, puzzle, first); });
  }
  return kYes;
}

int run_grade(Job& job) {
  require_no_picture(job);
  int status = kYes;
  for_each_puzzle(job, job.subject(), [&](const Puzzle& puzzle, const std::string& origin, bool first) {
    const Grade found = grade(puzzle, job.options);
    if (!found.difficulty) status = kNo;
    if (!found.difficulty) say(found.reason.diagnostic.at(origin));
    job.print(report(found, job.arguments.format, first));
  });
  return status;
}

int run_merge(Job& job) {
  require_no_picture(job);
  const Count total = merge(job.arguments.words, job.options);
  job.print(report(total, job.deadline.elapsed().count(), job.arguments.format));
  return kYes;
}

int run_estimate(Job& job) {
  require_no_picture(job);
  const Puzzle puzzle = job.puzzle();
  // It samples for the whole limit from now, and only then has its answer.
  job.deadline.allow(job.deadline.elapsed() + Seconds(2) + (job.options.time_limit.value_or(Seconds(0)) / 10));
  const Estimate found = estimate(puzzle, job.options);
  job.note(tell("estimated-by", "by {method}", found.method.diagnostic));
  job.print(report(found, job.options.up_to, job.arguments.format));
  return kYes;
}

int run_list(Job& job) {
  list(job.puzzle(), job.writer, job.options);
  return kYes;
}

// True if the grid went out with them.
bool print_steps(Job& job, const Answer& answer) {
  const Format format = job.arguments.format;
  if (draws(job) || format == Format::latex || format == Format::long_table || format == Format::toml ||
      format == Format::fieldbook) {
    for (const std::string& line : lines_of(answer.steps, command_wording())) say(line);
    return false;
  }
  job.print(report_steps(answer, format));
  return format == Format::json || format == Format::csv;
}

int run_solve(Job& job) {
  Subject subject = job.subject();
  if (job.arguments.value_only) require_no_picture(job);
  if (job.arguments.value_only && !subject.spec.objective)
    throw BadInput(tell("value-of-nothing", "{@value_only} needs {@minimise} or {@maximise}"));
  if (job.arguments.value_only && job.options.steps)
    throw BadInput(tell("value-and-steps", "{@value_only} and {@steps} contradict each other"));
  int status = kYes;
  std::size_t answers = 0;
  std::string held_word;  // a lone puzzle's "none" is not printed, so the first waits for a second
  const auto release_word = [&] {
    if (held_word.empty()) return;
    if (job.arguments.value_only) job.print(job.arguments.format == Format::json ? "null\n" : held_word + '\n');
    if (!job.arguments.value_only) job.writer.write_word(held_word);
    held_word.clear();
  };
  const auto take = [&](const Grid& givens, const Answer& answer) {
    clear_progress();
    release_word();
    ++answers;
    if (!answer.bound.empty()) {
      status = kUnproved;
      say(answer.shortfall());
    }
    if (answer.grid && job.arguments.value_only) return job.print(report_value(answer, job.arguments.format));
    if (answer.grid && job.options.steps && print_steps(job, answer)) return;
    if (answer.grid) return job.writer.write(*answer.grid, {.givens = &givens});
    status = std::max(status, kNo);
    say(answer.reason.diagnostic.at(givens.origin));
    held_word = answer.several ? "several" : "none";
    if (answers > 1) release_word();
  };
  if (subject.grid_file.empty()) {
    const Puzzle alone(subject.spec);
    take(alone.givens(), solve(alone, job.options));
  } else {
    subject.spec.grid.reset();  // the file that was typed wins
    GridReader& grids = job.open_grids(subject.grid_file, subject.spec);
    // A program that waits for each answer sends no second.
    job.input->on_silence = [&] {
      if (job.output.is_live()) release_word();
      job.output.stream().flush();
      return true;
    };
    solve_each(subject.spec, grids, take, job.options);
  }
  job.nothing_to_write = !held_word.empty();
  return status;
}

int check_whole_list(Job& job, const Subject& subject) {
  require_no_picture(job);
  if (job.arguments.totals)
    throw BadInput(tell("totals-with-all", "{@totals} is for single grids, and does not go with {@all}"));
  if (subject.grid_file.empty())
    throw BadInput(tell("all-needs-file", "check {@all} needs a file of grids, or '-' for standard input"));
  const ListVerdict verdict = check_all(subject.spec, job.open_grids(subject.grid_file, subject.spec), job.options);
  if (!verdict.passed()) say(reasons_of(verdict));
  job.print(report(verdict, job.arguments.format));
  return verdict.passed() ? kYes : kNo;
}

int check_as_design(Job& job, const Subject& subject) {
  require_no_picture(job);
  if (job.arguments.all || job.arguments.totals || job.options.up_to != UpTo::nothing || subject.grid_file.empty())
    throw BadInput(
        tell("design-needs-file", "{@design} needs a file of grids, and goes with no {@all}, {@totals} or {@up_to}"));
  const Verdict verdict =
      check_design(subject.spec, job.open_grids(subject.grid_file, subject.spec), job.arguments.design, job.options);
  if (!verdict.passed()) say(Failures().add({}, verdict));
  job.print(report(verdict, {}, 1, std::nullopt, job.arguments.format));
  return verdict.passed() ? kYes : kNo;
}

int run_check(Job& job) {
  Subject subject = job.subject();
  if (!job.arguments.design.empty()) return check_as_design(job, subject);
  if (job.arguments.all) return check_whole_list(job, subject);
  if (job.options.up_to != UpTo::nothing)
    throw BadInput(tell("up-to-needs-all", "check takes {@up_to} only with {@all}"));
  int status = kYes;
  Failures failures;
  const auto take = [&](const Grid& grid, const Verdict& verdict) {
    if (!verdict.passed()) status = kNo;
    if (const std::string message = failures.add(grid, verdict); !message.empty()) say(message);
    const auto totals =
        draws(job) || job.arguments.totals ? std::optional(line_totals(subject.spec, grid)) : std::nullopt;
    if (draws(job)) return job.writer.write(grid, {.faults = verdict.cells, .totals = *totals});
    job.print(report(verdict, grid, failures.grids(), totals, job.arguments.format));
  };
  if (subject.grid_file.empty()) {
    const std::optional<Grid> own = std::exchange(subject.spec.grid, std::nullopt);
    if (!own) throw BadInput(tell("check-needs-file", "check needs a grid file, or '-' for standard input"));
    take(*own, check(subject.spec, *own));
  } else {
    check_each(subject.spec, job.open_grids(subject.grid_file, subject.spec), take, job.options);
  }
  if (const std::string summary = failures.summary(); !summary.empty()) say(summary);
  return status;
}

int run_make(Job& job) {
  job.writer.write_design(make(job.puzzle(), job.options), job.options.method);
  return kYes;
}

int run_sample(Job& job) {
  sample(job.puzzle(), job.writer, job.options);
  return kYes;
}

// For `--answers`, if that was given.
std::optional<GridWriter> key_writer(Job& job) {
  const Arguments& arguments = job.arguments;
  std::optional<GridWriter> key;
  if (!arguments.answers.empty()) {
    // On one stream, each answer follows its puzzle.
    const auto descriptor = Destination(arguments.answers).descriptor;
    const bool shared = descriptor && descriptor == job.output.destination().descriptor;
    key.emplace(shared ? job.output.stream() : job.key.emplace(arguments.answers, arguments.answers_format).stream(),
                arguments.answers_format, arguments.writing);
  }
  return key;
}

int run_generate(Job& job) {
  std::optional<GridWriter> key = key_writer(job);
  const Puzzle puzzle = job.puzzle();
  generate(puzzle, job.writer, key ? &*key : nullptr, job.title, job.options);
  return kYes;
}

int run_book(Job& job) {
  const std::string& path = only_word(job, tell("one-book-file", "one book file"));
  require_not_written(path, job.arguments);
  Book book = read_book_file(path);
  for (const std::string& file : book.files) require_not_written(file, job.arguments);
  if (!job.arguments.typed.title.empty()) book.title = job.arguments.typed.title;
  std::optional<GridWriter> key = key_writer(job);
  write_book(book, job.writer, key ? &*key : nullptr, job.options);
  return kYes;
}

int run_explain(Job& job) {
  job.print(worded(explain(job.puzzle(), job.arguments.compare, job.options).diagnostic));
  return kYes;
}

int run_export(Job& job) {
  if (job.arguments.language.empty())
    throw BadInput(tell("export-needs-language", "export needs {@to=minizinc} or {@to=cnf}"));
  job.print(export_model(job.puzzle(), job.arguments.language, job.options));
  return kYes;
}

int run_show(Job& job) {
  GridReader& grids = open_only_grid_file(job);
  // These two have a column for each factor.
  if (job.arguments.format == Format::fieldbook || job.arguments.format == Format::long_table)
    grids.keep_further_factors();
  while (auto grid = grids.next()) {
    job.deadline.check();
    std::vector<Grid> factors = std::exchange(grid->factors, {});
    if (factors.empty()) {
      job.writer.write(*grid);
    } else {
      factors.insert(factors.begin(), std::move(*grid));
      job.writer.write_design(factors, "orthogonal");
    }
  }
  return kYes;
}

int run_classify(Job& job) {
  require_no_picture(job);
  GridReader& grids = open_only_grid_file(job);
  for (bool first = true; const auto grid = grids.next(); first = false) {
    job.deadline.check();
    job.print(report(classify(*grid, {.threads = 1}), job.arguments.format, first));
  }
  return kYes;
}

int run_judge(Job& job) {
  const std::string& problem = only_word(job, tell("one-problem", "one name: latin, lanqiao-magic4 or p1274"));
  require_not_written("-", job.arguments);
  judge(problem, job.input.emplace("-", job.output).stream(), job.output.stream(), job.options);
  return kYes;
}

}  // namespace

int run_verb(Job& job) {
  const std::map<std::string_view, int (*)(Job&)> verbs{
      {"count", run_count},       {"list", run_list},     {"solve", run_solve},   {"check", run_check},
      {"estimate", run_estimate}, {"make", run_make},     {"sample", run_sample}, {"generate", run_generate},
      {"explain", run_explain},   {"export", run_export}, {"show", run_show},     {"classify", run_classify},
      {"merge", run_merge},       {"judge", run_judge},   {"grade", run_grade},   {"book", run_book}};
  if (job.link != nullptr && job.arguments.verb != "count")
    throw BadInput(tell("mpi-only-counts", "luoshu-mpi only counts; use luoshu for the other verbs"));
  return verbs.at(job.arguments.verb)(job);
}

}  // namespace luoshu::cli
