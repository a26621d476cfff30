// Where a name for writing really leads.
#pragma once

#include <filesystem>
#include <optional>

#include "cli/arguments.hpp"

namespace luoshu::cli {

struct Destination {
  // Follows symbolic links, even to a file that does not exist yet. "" and "-" are standard output.
  explicit Destination(const std::string& name);

  // False for a descriptor, a device or a pipe, which can only be written in place.
  [[nodiscard]] bool is_replaceable() const;
  // Whether both are one regular file, now or once it is made.
  [[nodiscard]] bool is_same_file(const Destination& other) const;

  std::filesystem::path path;
  std::optional<int> descriptor;  // for names such as /dev/stdout and /dev/fd/3
};

// Throws BadInput if one part of the run would write over another's file. Call it before any file is opened.
void require_separate_files(const Arguments& arguments);

// Throws BadInput if an answer would go to this file, which the run reads. "-" is standard input.
void require_not_written(const std::string& input, const Arguments& arguments);

// The format that a file's name stands for, if any. Throws BadInput for a kind of file that is never written.
std::optional<Format> format_named_by(const std::string& name);

}  // namespace luoshu::cli
