// Runs a request to `call` through the public API.
#include <array>
#include <sstream>

#include "base/words.hpp"
#include "door/json.hpp"

namespace luoshu::door {
namespace {

class Call {
 public:
  void run(std::string_view text, const Options& hooks) {
    // Requests hold each other only a few deep, and reading them recurses.
    const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) {
      if (depth > 16) throw BadInput(tell("request-too-deep", "a request nests at most 16 deep"));
      return true;
    };
    const Json json = Json::parse(text, is_shallow, false);
    wording_.language = language_of(json);
    Request& request = request_.emplace(json);
    request.options.stop = hooks.stop;
    request.options.on_progress = hooks.on_progress;
    request.options.on_note = [this](const Message& message) { note(message.diagnostic); };
    writer_.emplace(output_, request.format, write_options()).set_heading({request.spec.title});
    writer_->set_spec(request.spec);

    constexpr auto kNames = std::to_array<std::string_view>({"count", "estimate", "list", "solve", "check", "make",
                                                             "sample", "generate", "explain", "export", "show",
                                                             "classify", "grade", "hint", "book", "draw", "families"});
    constexpr std::array kVerbs{&Call::count,   &Call::estimate,    &Call::list,     &Call::solve,   &Call::check,
                                &Call::make,    &Call::sample,      &Call::generate, &Call::explain, &Call::export_to,
                                &Call::show,    &Call::classify,    &Call::grade,    &Call::hint,    &Call::book,
                                &Call::picture, &Call::all_families};
    (this->*kVerbs.at(choose_word("verb", request.verb, kNames)))(request.options);
    if (grids_ && !grids_->note().empty()) note(grids_->note().diagnostic);
  }

  void fail(int status, const Diagnostic& why) {
    response_["status"] = status;
    response_["error"] = json_of(why, wording_);
    output_.str("");
  }

  // Results are lines of JSON already, and parsing them again would round their numbers.
  std::string response() {
    std::string results = std::move(output_).str();
    if (request_ && request_->format != Format::json && !has_report_) response_["text"] = std::exchange(results, {});
    if (!results.empty()) results.pop_back();
    std::ranges::replace(results, '\n', ',');
    std::string text = as_line(response_);
    text.back() = ',';
    return text + "\"results\":[" + results + "]}";
  }

 private:
  void note(const Diagnostic& what) {
    if (!what.empty()) response_["notes"].push_back(json_of(what, wording_));
  }

  [[nodiscard]] WriteOptions write_options() const {
    return {request_->blank, wording_.language, request_->serpentine, request_->whole_puzzles};
  }

  void report(const std::string& line) {
    has_report_ = true;
    output_ << line << '\n';
  }

  GridReader& grids() {
    if (!request_->grids) throw BadInput(tell("verb-needs-grid", "{verb} needs a {@grid}", request_->verb));
    input_.str(*request_->grids);
    return grids_.emplace(input_, "grid", request_->spec, request_->blank, request_->reading);
  }

  Puzzle puzzle() {
    Spec spec = request_->spec;
    if (request_->grids) spec.grid = grids().only();
    return drawn(spec);
  }

  Puzzle drawn(const Spec& spec) {
    const Puzzle built(spec);
    draw(built.givens());
    return built;
  }

  void draw(const Grid& givens) {
    constexpr std::size_t kMostCellsDrawn = 10'000;
    if (givens.cells.size() <= kMostCellsDrawn) response_["drawing"] = drawing_of(givens);
  }

  void tell_of(const Draw& chosen) {
    constexpr std::array kUniformities{"none", "in-the-limit", "exact"};
    response_["seed"] = std::to_string(chosen.seed);
    response_["uniformity"] = kUniformities.at(static_cast<std::size_t>(chosen.uniformity));
  }

  void count(const Options& options) {
    const auto count_one = [&](const Puzzle& subject) {
      const auto start = std::chrono::steady_clock::now();
      const Count total = luoshu::count(subject, options);
      report(to_json(total, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
    };
    if (request_->share) return report(as_line({{"share", count_share(puzzle(), *request_->share, options)}}));
    if (has_range_of_orders(request_->spec) && !request_->grids) return count_range(options);
    if (!request_->grids) return count_one(puzzle());
    Spec spec = request_->spec;
    for (GridReader& all = grids(); (spec.grid = all.next());) count_one(drawn(spec));
  }

  // The orders before one that is out of reach are still answers.
  void count_range(const Options& options) {
    auto start = std::chrono::steady_clock::now();
    const auto take = [&](int order, const Count& total) {
      const auto now = std::chrono::steady_clock::now();
      report(to_json(total, std::chrono::duration<double>(now - std::exchange(start, now)).count(), order));
    };
    try {
      count_orders(request_->spec, take, options);
    } catch (const OutOfReach& error) {
      response_["status"] = error.status();
      response_["error"] = json_of(error.diagnostic(), wording_);
    }
  }

  void estimate(const Options& options) {
    report(to_json(luoshu::estimate(puzzle(), options), options.up_to, wording_));
  }

  void list(const Options& options) {
    luoshu::list(puzzle(), *writer_, options);
    writer_->finish();
  }

  void solve(const Options& options) {
    const Puzzle subject = puzzle();
    const Answer answer = luoshu::solve(subject, options);
    if (!answer.grid) throw NoSolution(answer.reason.diagnostic);
    if (!answer.bound.empty()) {
      response_["status"] = 3;
      note(answer.shortfall());
    }
    if (!answer.value.empty()) response_["value"] = answer.value;
    if (options.steps) return report(to_json(answer, wording_));
    const Grid givens = subject.givens();
    writer_->write(*answer.grid, {.givens = &givens});
    writer_->finish();
  }

  void check(const Options& options) {
    const Spec& spec = request_->spec;
    if (!request_->design.empty()) {
      const Verdict verdict = check_design(spec, grids(), request_->design, options);
      if (!verdict.passed()) response_["status"] = 1;
      return report(to_json(verdict, {}, 1, std::nullopt, wording_));
    }
    if (request_->all) {
      const ListVerdict verdict = check_all(spec, grids(), options);
      if (!verdict.passed()) response_["status"] = 1;
      return report(to_json(verdict, wording_));
    }
    std::uint64_t number = 0;
    const auto take = [&](const Grid& grid, const Verdict& verdict) {
      if (!verdict.passed()) response_["status"] = 1;
      ++number;
      note(verdict.remark.diagnostic);
      report(to_json(verdict, grid, number, request_->totals ? std::optional(line_totals(spec, grid)) : std::nullopt,
                     wording_));
    };
    check_each(spec, grids(), take, options);
    if (!spec.size.empty()) draw(Puzzle(spec).givens());
  }

  void grade(const Options& options) {
    const Grade found = luoshu::grade(puzzle(), options);
    if (!found.difficulty) response_["status"] = 1;
    note(found.reason.diagnostic);
    report(to_json(found));
  }

  void hint(const Options& options) {
    const Puzzle subject = puzzle();
    std::istringstream input(request_->entries);
    const Grid entries = request_->entries.empty()
                             ? subject.givens()
                             : GridReader(input, "entries", request_->spec, request_->blank, request_->reading).only();
    report(to_json(luoshu::hint(subject, entries, options), subject.givens(), wording_));
  }

  void make(const Options& options) {
    writer_->write_design(luoshu::make(puzzle(), options), options.method);
    writer_->finish();
  }

  void sample(const Options& options) {
    tell_of(luoshu::sample(puzzle(), *writer_, options));
    writer_->finish();
  }

  void generate(const Options& options) {
    std::ostringstream answers;
    GridWriter key(answers, request_->format, write_options());
    tell_of(luoshu::generate(puzzle(), *writer_, &key, request_->spec.title, options));
    response_["key"] = answers.str();
  }

  void book(const Options& options) {
    Book& asked = request_->book;
    if (asked.sections.empty()) throw BadInput(tell("field-not-list", "{@}: expected a list").about("sections"));
    std::tie(asked.title, asked.steps) = std::pair(request_->spec.title, options.steps);
    std::ostringstream answers;
    GridWriter key(answers, request_->format, write_options());
    tell_of(write_book(asked, *writer_, &key, options));
    response_["key"] = answers.str();
  }

  void picture(const Options& /*options*/) {
    const Puzzle subject = puzzle();
    report(as_line(json_of(picture_of(subject, wording_.language), subject.givens())));
  }

  void all_families(const Options& /*options*/) {
    for (const Family& family : families()) report(as_line(json_of(family, wording_)));
  }

  void explain(const Options& options) {
    response_["text"] = words(luoshu::explain(puzzle(), request_->compare, options).diagnostic, wording_);
    has_report_ = true;
  }

  void export_to(const Options& options) {
    response_["text"] = export_model(puzzle(), request_->language, options);
    has_report_ = true;
  }

  void show(const Options& options) {
    for (const std::vector<Grid>& plan : request_->plans) writer_->write_design(plan, options.method);
    if (!request_->plans.empty()) return writer_->finish();
    for (GridReader& all = grids(); const auto grid = all.next();) writer_->write(*grid);
    writer_->finish();
  }

  void classify(const Options& options) {
    for (GridReader& all = grids(); const auto grid = all.next();) report(to_json(luoshu::classify(*grid, options)));
  }

  Wording wording_;
  std::optional<Request> request_;
  Json response_{{"status", 0}, {"notes", Json::array()}};
  std::istringstream input_;
  std::optional<GridReader> grids_;
  std::ostringstream output_;
  std::optional<GridWriter> writer_;
  bool has_report_ = false;  // an answer that is no grid, which the format does not concern
};

}  // namespace
}  // namespace luoshu::door

std::string luoshu::call(std::string_view request, const Options& hooks) {
  door::Call call;
  try {
    call.run(request, hooks);
  } catch (const Error& error) {
    call.fail(error.status(), error.diagnostic());
  } catch (const std::bad_alloc&) {
    call.fail(3, tell("out-of-memory", "out of memory"));
  } catch (const std::exception& error) {
    call.fail(4, tell("unexpected-failure", "something failed, which is a bug: {what}", error.what()));
  }
  return call.response();
}
