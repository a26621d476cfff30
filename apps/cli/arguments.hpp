// The command line, parsed.
#pragma once

#include <luoshu/luoshu.hpp>

namespace luoshu::cli {

struct Arguments {
  std::string verb;
  std::vector<std::string> words;  // what follows the verb: family, size, files

  Spec typed;                              // only what the options say
  std::vector<std::string> orthogonal_to;  // files
  Options options;
  ReadOptions reading;
  WriteOptions writing;  // its mark for a blank is also read
  Format format = Format::text;
  Format answers_format = Format::text;
  std::optional<Shard> shard;
  std::string output, answers;
  std::string language;  // of an export
  std::string design;    // to check for
  bool value_only = false;
  bool all = false;
  bool totals = false;
  bool stats = false;
  bool quiet = false;
  bool compare = false;
  bool help = false;  // with this or `version`, the verb may be missing or unknown
  bool version = false;
};

}  // namespace luoshu::cli
