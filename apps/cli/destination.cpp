#include "cli/destination.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
#include <map>

#include "cli/console.hpp"
#include "cli/verb_table.hpp"

namespace luoshu::cli {
namespace {

namespace fs = std::filesystem;

std::optional<int> descriptor_named(const fs::path& path) {
  const std::string folder = path.parent_path();
  if (folder != "/dev/fd" && folder != "/proc/self/fd" && folder != fmt::format("/proc/{}/fd", getpid()))
    return std::nullopt;
  const std::string name = path.filename();
  int number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  return error == std::errc{} && *end == '\0' ? std::optional(number) : std::nullopt;
}

// A link there stands for a file that some process has open, and its text need not be a name at all.
bool is_in_proc(const fs::path& path) { return path.native().starts_with("/proc/"); }

std::optional<struct stat> status_of(const Destination& destination) {
  struct stat status{};
  const int failed =
      destination.descriptor ? fstat(*destination.descriptor, &status) : stat(destination.path.c_str(), &status);
  return failed != 0 ? std::nullopt : std::optional(status);
}

// A descriptor that is closed now could later be one of our own files.
void require_open(const std::string& name) {
  if (const auto descriptor = Destination(name).descriptor; descriptor && fcntl(*descriptor, F_GETFD) < 0)
    throw RunFailed(tell("cannot-write-file", "cannot write {name}: {reason}", name, system_reason(errno)));
}

void require_own_journal(const std::string& name, const Destination& output) {
  const Destination journal(name == "-" ? "./-" : name);
  if (journal.is_same_file(Destination("/dev/fd/2"))) {
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);  // even the complaint would damage it
    throw BadInput(tell("error-is-journal", "standard error is the journal {name}", name));
  }
  if (journal.is_same_file(output))
    throw BadInput(tell("output-is-journal", "the output would overwrite the journal {name}", name));
}

}  // namespace

Destination::Destination(const std::string& name) {
  constexpr int kMostLinks = 40;
  if (name.empty() || name == "-") {
    descriptor = STDOUT_FILENO;
    return;
  }
  std::error_code error;
  path = name;
  for (int links = 0; links < kMostLinks; ++links) {
    if (const fs::path folder = fs::canonical(fs::path(".") / path.parent_path(), error); !error)
      path = folder / path.filename();
    descriptor = descriptor_named(path);
    if (descriptor || is_in_proc(path) || !fs::is_symlink(path, error)) break;
    path = path.parent_path() / fs::read_symlink(path, error);
  }
}

bool Destination::is_replaceable() const {
  std::error_code ignored;
  const fs::file_type type = fs::symlink_status(path, ignored).type();
  return !descriptor && !is_in_proc(path) && (type == fs::file_type::regular || type == fs::file_type::not_found);
}

bool Destination::is_same_file(const Destination& other) const {
  const auto ours = status_of(*this);
  const auto theirs = status_of(other);
  if (!ours || !theirs) return !descriptor && path == other.path;
  return S_ISREG(ours->st_mode) && ours->st_dev == theirs->st_dev && ours->st_ino == theirs->st_ino;
}

void require_separate_files(const Arguments& arguments) {
  const std::string& journal = arguments.options.journal;
  for (const std::string& name : {arguments.output, arguments.answers, journal}) require_open(name);
  const Destination output(arguments.output);
  if (!journal.empty()) require_own_journal(journal, output);
  if (arguments.verb == "merge") {
    for (const std::string& merged : arguments.words) require_own_journal(merged, output);
  }
  if (const Destination key(arguments.answers); !arguments.answers.empty() &&
                                                !(key.descriptor && key.descriptor == output.descriptor) &&
                                                key.is_same_file(output))
    throw BadInput(tell("answers-is-output", "{@answers} names the file that the puzzles go to"));
}

void require_not_written(const std::string& input, const Arguments& arguments) {
  const Destination source(input == "-" ? "/dev/fd/0" : input);
  if (!status_of(source)) return;  // whoever opens it will say so
  const Diagnostic name = input == "-" ? tell("standard-input", "standard input") : verbatim(input);
  if (source.is_same_file(Destination(arguments.output)))
    throw BadInput(tell("output-is-input",
                        "{name} is read by this run, so it cannot also be the output; write to another file", name));
  if (!arguments.answers.empty() && source.is_same_file(Destination(arguments.answers)))
    throw BadInput(tell("answers-is-input",
                        "{name} is read by this run, so it cannot also take the {@answers}; write to another file",
                        name));
}

std::optional<Format> format_named_by(const std::string& name) {
  const std::map<std::string, Format> formats{
      {".html", Format::html}, {".htm", Format::html},  {".svg", Format::svg},     {".tex", Format::latex},
      {".csv", Format::csv},   {".json", Format::json}, {".md", Format::markdown}, {".toml", Format::toml}};
  const std::map<std::string_view, Phrase> other_ways{
      {".pdf", phrase("way-to-pdf", "write a .html file and print it to PDF from a browser, or compile a .tex file")},
      {".png", phrase("way-to-png", "write a .svg file, and export it from a browser or a drawing program")},
      {".docx", phrase("way-to-docx", "write a .html file, which Word opens")},
      {".xlsx", phrase("way-to-xlsx", "write a .csv file, which Excel opens")}};
  std::string extension = fs::path(name).extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (other_ways.contains(extension))
    throw BadInput(
        tell("no-such-files", "Luoshu writes no {extension} files; {way}", extension, other_ways.at(extension).told()));
  return formats.contains(extension) ? std::optional(formats.at(extension)) : std::nullopt;
}

}  // namespace luoshu::cli
