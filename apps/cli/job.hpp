// One run of the command: its arguments, the files that it reads and writes, and its notes.
#pragma once

#include "cli/deadline.hpp"
#include "cli/input.hpp"
#include "cli/parse.hpp"

namespace luoshu::cli {

inline bool is_first_rank(const Link* link) { return link == nullptr || link->rank() == 0; }

class Job {
 public:
  Job(Arguments typed, Link* its_link);

  // The puzzle that the words name, and its grid file.
  Subject subject();
  // The same, with the givens of that file.
  Puzzle puzzle(Subject named);
  Puzzle puzzle() { return puzzle(subject()); }
  // "-" is standard input.
  GridReader& open_grids(const std::string& path, const Spec& spec);

  // Writes an answer that is no grid.
  void print(std::string_view text);
  // Says it on standard error, unless the user asked for quiet.
  void note(const Diagnostic& what) const;
  void note_what_was_left_out();

  // Puts the files that were written in their places.
  void commit();

  const Arguments arguments;
  Options options;
  Link* const link;
  const Deadline deadline;
  Output output;
  std::optional<Output> key;
  std::optional<Input> input;
  GridWriter writer;
  std::string title;
  bool nothing_to_write = false;  // so that `-o` leaves its file alone

 private:
  std::optional<GridReader> grids_;
  bool printed_ = false;
  bool noted_ = false;
};

}  // namespace luoshu::cli
