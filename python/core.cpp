// luoshu._core: the C++ API as it is. luoshu/__init__.py makes it pleasant.
#include <pybind11/chrono.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <condition_variable>
#include <deque>
#include <future>
#include <luoshu/json.hpp>
#include <sstream>
#include <thread>

namespace {

namespace py = pybind11;
using namespace luoshu;

struct NotUnique : Error {
  using Error::Error;
};

// Of the call that this thread is making. An exception is worded only after the call's own arguments are gone.
thread_local Language language = Language::english;

// As Python spells the options: values=, up_to="symmetry".
Wording wording() {
  const auto as_keyword = [](std::string_view name, std::string_view value) {
    const std::string keyword = std::string(name) + (name == "with" ? "_=" : "=");
    return value.empty() ? keyword : keyword + '"' + std::string(value) + '"';
  };
  return {as_keyword, language};
}

std::string worded(const Diagnostic& diagnostic) { return words(diagnostic, wording()); }

// An exception or a warning, which also has the diagnostic's `code` and `field`.
py::object instance_of(const char* module, const char* kind, const Diagnostic& diagnostic) {
  const py::object instance =
      py::module_::import(module).attr(kind)(py::bytes(worded(diagnostic)).attr("decode")("utf-8", "replace"));
  instance.attr("code") = diagnostic.code;
  instance.attr("field") = diagnostic.field;
  return instance;
}

void raise_in_python(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11 asks for it
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    constexpr std::array kByStatus{"", "NoSolution", "BadInput", "OutOfReach", "RunFailed"};
    const char* kind = dynamic_cast<const NotUnique*>(&error) != nullptr ? "NotUnique" : kByStatus.at(error.status());
    const py::object raised = instance_of("luoshu._core", kind, error.diagnostic());
    PyErr_SetObject(raised.get_type().ptr(), raised.ptr());
  }
}

void warn_of(const Diagnostic& note) {
  if (!note.empty()) py::module_::import("luoshu._notes").attr("warn")(instance_of("luoshu._notes", "Note", note));
}

// Notes come from threads that do not hold the GIL, so they wait here until they can become warnings.
class Notes {
 public:
  explicit Notes(Options& options) {
    options.on_note = [this](const Message& note) {
      const std::scoped_lock lock(mutex_);
      waiting_.push_back(note.diagnostic);
    };
  }

  void warn() {
    std::unique_lock lock(mutex_);
    const std::vector<Diagnostic> notes = std::exchange(waiting_, {});
    lock.unlock();
    for (const Diagnostic& note : notes) warn_of(note);
  }

 private:
  std::mutex mutex_;
  std::vector<Diagnostic> waiting_;
};

// Python runs signal handlers only when asked, so Ctrl-C is looked for between short waits.
void wait_without_gil(const auto& ready_within, Notes& notes) {
  for (bool ready = false; !ready; notes.warn()) {
    {
      const py::gil_scoped_release unlocked;
      ready = ready_within(std::chrono::milliseconds(50));
    }
    if (!ready && PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
}

template <class Call>
auto interruptible(Options options, const Call& call) {
  Notes notes(options);
  std::packaged_task<decltype(call(options))(const std::stop_token&)> task([&](const std::stop_token& stop) {
    options.stop = stop;
    return call(options);
  });
  auto result = task.get_future();
  const std::jthread worker(std::move(task));
  wait_without_gil([&](auto time) { return result.wait_for(time) == std::future_status::ready; }, notes);
  return result.get();
}

template <auto Verb>
auto run(const Puzzle& puzzle, const Options& options) {
  return interruptible(options, [&](const Options& own) { return Verb(puzzle, own); });
}

// Lists on a thread of its own, a little ahead of the reader.
class Solutions {
 public:
  Solutions(const Puzzle& puzzle, Options options)
      : notes_(options), lister_([=, this](const std::stop_token& stop) { produce(puzzle, options, stop); }) {}

  Grid next() {
    language = language_;
    std::optional<Grid> grid;
    std::exception_ptr failure;
    wait_without_gil(
        [&](auto time) {
          std::unique_lock lock(mutex_);
          if (!changed_.wait_for(lock, time, [&] { return finished_ || !ready_.empty(); })) return false;
          if (ready_.empty()) {
            failure = std::exchange(failure_, nullptr);
            return true;
          }
          grid = std::move(ready_.front());
          ready_.pop_front();
          if (ready_.size() == kAhead / 2) changed_.notify_all();
          return true;
        },
        notes_);
    if (failure) std::rethrow_exception(failure);
    if (!grid) throw py::stop_iteration();
    return std::move(*grid);
  }

 private:
  static constexpr std::size_t kAhead = 256;

  void produce(const Puzzle& puzzle, Options options, const std::stop_token& stop) {
    const auto offer = [&](const Grid& grid) {
      std::unique_lock lock(mutex_);
      if (!changed_.wait(lock, stop, [&] { return ready_.size() < kAhead; })) return false;
      ready_.push_back(grid);
      changed_.notify_all();
      return true;
    };
    std::exception_ptr failure;
    try {
      options.stop = stop;
      list(puzzle, offer, options);
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    failure_ = failure;
    finished_ = true;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Grid> ready_;
  bool finished_ = false;
  std::exception_ptr failure_;
  Language language_ = language;
  Notes notes_;
  std::jthread lister_;  // last, so that it ends first
};

template <class Choice>
Choice parsed(const std::string& word) {
  Choice choice{};
  parse(word, choice);
  return choice;
}

Grid read_grid(const std::string& text, const Spec& spec, const std::string& blank, const ReadOptions& options,
               bool with_factors) {
  std::istringstream input(text);
  GridReader reader(input, "grid", spec, blank, options);
  if (with_factors) reader.keep_further_factors();
  Grid grid = reader.only();
  warn_of(reader.note().diagnostic);
  return grid;
}

std::string write_grid(const Grid& grid, const std::string& format, const Grid* givens, const std::string& blank,
                       const Spec* spec) {
  std::ostringstream text;
  GridWriter writer(text, parsed<Format>(format), {blank});
  if (spec != nullptr) writer.set_spec(*spec);
  writer.write(grid, {.givens = givens});
  writer.finish();
  return text.str();
}

// A field that Python sets by the command's word for its value.
template <class Choice, class Owner, class Field>
void define_choice(py::class_<Owner>& options, const char* keyword, Field Owner::* field) {
  options.def_property(keyword, nullptr,
                       [field](Owner& own, const std::string& word) { own.*field = parsed<Choice>(word); });
}

// A sheet and its key.
std::pair<std::string, std::string> sheets(const Puzzle& puzzle, const Options& options, const std::string& format,
                                           const std::string& title, const std::string& blank) {
  std::ostringstream puzzles;
  std::ostringstream answers;
  GridWriter sheet(puzzles, parsed<Format>(format), {blank, language});
  GridWriter key(answers, parsed<Format>(format), {blank, language});
  interruptible(options, [&](const Options& own) { generate(puzzle, sheet, &key, title, own); });
  return {puzzles.str(), answers.str()};
}

// The key is empty unless it is to be `apart`.
std::pair<std::string, std::string> booklet(const std::string& path, const Options& options, const std::string& format,
                                            bool apart) {
  std::ostringstream puzzles;
  std::ostringstream answers;
  GridWriter sheet(puzzles, parsed<Format>(format), {"", language});
  GridWriter key(answers, parsed<Format>(format), {"", language});
  const Book book = read_book_file(path);
  interruptible(options, [&](const Options& own) { write_book(book, sheet, apart ? &key : nullptr, own); });
  return {puzzles.str(), answers.str()};
}

std::string field_book(const Puzzle& puzzle, const Options& options, bool serpentine) {
  std::ostringstream text;
  GridWriter writer(text, Format::fieldbook, {.serpentine = serpentine});
  interruptible(options, [&](const Options& own) { sample(puzzle, writer, own); });
  return text.str();
}

// Its faults and its remark.
std::pair<std::vector<std::string>, std::string> in_words(const Verdict& verdict) {
  std::vector<std::string> faults;
  faults.reserve(verdict.details.size());
  for (const Fault& fault : verdict.details) faults.push_back(worded(fault.message.diagnostic));
  return {faults, worded(verdict.remark.diagnostic)};
}

auto whole_list(const Spec& spec, const std::string& text, const Options& options) {
  std::istringstream input(text);
  GridReader reader(input, "grids", spec);
  const ListVerdict found = interruptible(options, [&](const Options& own) { return check_all(spec, reader, own); });
  std::map<std::uint64_t, std::string> flaws;
  for (const auto* entries : {&found.first_wrong, &found.first_repeated}) {
    for (const ListVerdict::Entry& entry : *entries) flaws[entry.grid] = worded(entry.why.diagnostic);
  }
  return std::tuple(found.wrong, found.repeated, found.missing, flaws, found.one_missing);
}

std::vector<Grid> sampled(const Puzzle& puzzle, const Options& options) {
  std::vector<Grid> grids;
  sample(puzzle, [&](const Grid& grid) { return !grids.emplace_back(grid).cells.empty(); }, options);
  return grids;
}

std::vector<std::pair<Grid, Grid>> generated(const Puzzle& puzzle, const Options& options) {
  std::vector<std::pair<Grid, Grid>> posed;
  generate(
      puzzle,
      [&](const Grid& givens, const Grid& answer) { return !posed.emplace_back(givens, answer).first.cells.empty(); },
      options);
  return posed;
}

// What the Python layer refuses by itself. The words are here, where the translations find them.
void refuse(const std::string& code, const std::string& keyword, const std::string& value) {
  for (const Diagnostic& known : {tell("up-to-needs-check-all", "check takes no {@up_to}; check_all does"),
                                  tell("check-needs-grid", "check needs a {@grid}"),
                                  tell("minimise-and-maximise", "{@minimise} and {@maximise} contradict each other"),
                                  tell("value-of-no-objective", "best_value needs {@minimise} or {@maximise}"),
                                  tell("number-out-of-range", "{@}: {number} is out of range", value).about(keyword)}) {
    if (known.code == code) throw BadInput(known);
  }
  throw py::type_error(worded(tell("unknown-keyword", "unknown keyword '{keyword}'", keyword)));
}

void define_data(py::module_& module) {
  py::class_<Grid>(module, "Grid").def_property_readonly("symbolic", [](const Grid& grid) {
    return !grid.notation.symbols.empty() || grid.notation.names;
  });
  py::class_<Spec>(module, "Spec")
      .def(py::init())
      .def_readwrite("family", &Spec::family)
      .def_readwrite("size", &Spec::size)
      .def_readwrite("with_", &Spec::with)
      .def_readwrite("values", &Spec::values)
      .def_readwrite("repeats", &Spec::repeats)
      .def_readwrite("distinct", &Spec::distinct)
      .def_readwrite("sum", &Spec::sum)
      .def_readwrite("givens", &Spec::givens)
      .def_readwrite("grid", &Spec::grid, py::return_value_policy::copy)
      .def_readwrite("orthogonal_to", &Spec::orthogonal_to, py::return_value_policy::copy)
      .def_readwrite("title", &Spec::title)
      .def_readwrite("omit", &Spec::omit)
      .def_readwrite("regions", &Spec::regions)
      .def_readwrite("clues", &Spec::clues)
      .def("require", [](Spec& spec, const std::string& text) { spec.rules.push_back(condition(text)); })
      .def_property_readonly("has_objective", [](const Spec& spec) { return spec.objective.has_value(); })
      .def("aim", [](Spec& spec, const std::string& of, bool maximise, const std::optional<Grid>& grid) {
        spec.objective = grid ? Objective{of, maximise, grid} : read_objective(of, maximise, spec);
      });
  py::class_<Puzzle>(module, "Puzzle").def(py::init<Spec>()).def("givens", &Puzzle::givens);
  py::class_<ReadOptions> reading(module, "ReadOptions");
  reading.def(py::init())
      .def_readwrite("encoding", &ReadOptions::encoding)
      .def_readwrite("columns", &ReadOptions::columns);
  define_choice<Labels>(reading, "labels", &ReadOptions::labels);
  define_choice<Range>(reading, "range", &ReadOptions::range);
  py::class_<Options> options(module, "Options");
  options.def(py::init())
      .def_readwrite("threads", &Options::threads)
      .def_readwrite("time_limit", &Options::time_limit)
      .def_readwrite("seed", &Options::seed)
      .def_readwrite("force", &Options::force)
      .def_readwrite("double_check", &Options::double_check)
      .def_readwrite("journal", &Options::journal)
      .def_readwrite("limit", &Options::limit)
      .def_readwrite("unordered", &Options::unordered)
      .def_readwrite("least", &Options::least)
      .def_readwrite("unique", &Options::unique)
      .def_readwrite("method", &Options::method)
      .def_readwrite("squares", &Options::squares)
      .def_readwrite("subjects", &Options::subjects)
      .def_readwrite("clues", &Options::clues)
      .def_readwrite("replace", &Options::replace)
      .def_readwrite("symmetric", &Options::symmetric)
      .def_readwrite("operations", &Options::operations)
      .def_readwrite("second_values", &Options::second_values);
  define_choice<UpTo>(options, "up_to", &Options::up_to);
  define_choice<Engine>(options, "engine", &Options::engine);
  define_choice<std::vector<Difficulty>>(options, "difficulty", &Options::difficulties);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_exception<NoSolution>(module, "NoSolution", PyExc_LookupError);
  py::register_exception<NotUnique>(module, "NotUnique", PyExc_LookupError);
  py::register_exception<BadInput>(module, "BadInput", PyExc_ValueError);
  py::register_exception<OutOfReach>(module, "OutOfReach", PyExc_RuntimeError);
  py::register_exception<RunFailed>(module, "RunFailed", PyExc_RuntimeError);
  py::register_local_exception_translator(raise_in_python);
  define_data(module);
  py::class_<Solutions>(module, "Solutions").def(py::init<Puzzle, Options>()).def("__next__", &Solutions::next);

  module.def("version", &version);
  module.def("speak", [](const std::string& word) {
    language = Language::english;  // for the complaint, if it is no language
    language = parsed<Language>(word);
  });
  module.def("refuse", &refuse, py::arg("code"), py::arg("keyword") = "", py::arg("value") = "");
  module.def("call", [](const std::string& request) {
    return interruptible({}, [&](const Options& own) { return call(request, own); });
  });
  module.def("read_puzzle_file", [](const std::string& path) {
    Spec spec = read_puzzle_file(path);
    warn_of(spec.note.diagnostic);
    return spec;
  });
  module.def("read_grid", &read_grid);
  module.def("list_of_values", &list_of_values);
  module.def("write_grid", &write_grid);
  module.def("make", &run<make>);
  module.def("sample", &run<sampled>);
  module.def("generate", &run<generated>);
  module.def("count", [](const Puzzle& puzzle, const Options& options) { return run<count>(puzzle, options).digits; });
  module.def("count_by", [](const Puzzle& puzzle, Options options, std::string by) {
    options.by = std::move(by);
    return run<count>(puzzle, options).by;
  });
  module.def("formula", [](const Puzzle& puzzle, Options options) {
    options.formula = true;
    return run<count>(puzzle, options).coefficients;
  });
  module.def("solve", [](const Puzzle& puzzle, const Options& options) {
    const Answer answer = run<solve>(puzzle, options);
    if (answer.several) throw NotUnique(answer.reason.diagnostic);
    if (!answer.bound.empty()) warn_of(answer.shortfall());
    return std::pair(answer.grid, answer.value);
  });
  module.def("steps", [](const Puzzle& puzzle, Options options) {
    options.steps = true;
    const Answer answer = run<solve>(puzzle, options);
    if (answer.several) throw NotUnique(answer.reason.diagnostic);
    if (!answer.grid) throw NoSolution(answer.reason.diagnostic);
    return lines_of(answer.steps, wording());
  });
  module.def("grade", [](const Puzzle& puzzle, const Options& options) {
    const Grade found = run<grade>(puzzle, options);
    if (found.several) throw NotUnique(found.reason.diagnostic);
    if (!found.difficulty) throw NoSolution(found.reason.diagnostic);
    return std::pair(name(*found.difficulty), found.technique);
  });
  module.def("hint", [](const Puzzle& puzzle, const Options& options, const Grid& entries) {
    const Hint found = interruptible(options, [&](const Options& own) { return hint(puzzle, entries, own); });
    if (found.wrong < 0) return std::pair(std::optional<std::pair<int, int>>(), lines_of(found.steps, wording()));
    return std::pair(std::optional(row_and_column(puzzle.givens(), found.wrong)),
                     std::vector{worded(found.text.diagnostic)});
  });
  module.def("book", &booklet);
  module.def("sheets", &sheets);
  module.def("check_all", &whole_list);
  module.def("estimate", [](const Puzzle& puzzle, const Options& options) {
    const Estimate found = run<estimate>(puzzle, options);
    return std::tuple(found.estimate, found.low, found.high);
  });
  module.def("check", [](const Spec& spec, const Grid& grid, const Options& options) {
    return in_words(interruptible(options, [&](const Options& own) { return check(spec, grid, own); }));
  });
  module.def("check_design",
             [](const Spec& spec, const std::string& text, const std::string& design, const Options& options) {
               std::istringstream input(text);
               GridReader reader(input, "grids", spec);
               return in_words(
                   interruptible(options, [&](const Options& own) { return check_design(spec, reader, design, own); }));
             });
  module.def("field_book", &field_book);
  module.def("count_orders", [](const Spec& spec, const Options& options) {
    std::map<int, std::string> counts;
    interruptible(options, [&](const Options& own) {
      count_orders(spec, [&](int order, const Count& found) { counts[order] = found.digits; }, own);
    });
    return counts;
  });
  module.def("classify", [](const Grid& grid) {
    const Classification found = interruptible({}, [&](const Options& own) { return classify(grid, own); });
    return std::tuple(found.properties, found.magic_sum, found.standard_form, found.frenicle_index, found.dudeney_type,
                      found.intercalates, found.transversals);
  });
}
