#include "journal/format.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"
#include "journal/digest.hpp"

namespace luoshu::journal {
namespace {

constexpr std::string_view kSignature = "luoshu journal ";

std::string sealed(const std::string& body, std::uint64_t seed) {
  return fmt::format("{} {}\n", body, hex(checksum(body, seed)));
}

std::string spelled(const engines::Counts& counts) {
  std::string text;
  for (const Integer& count : counts) text += (text.empty() ? "" : " ") + count.get_str();
  return text;
}

class Parser {
 public:
  Parser(std::string_view text, const std::string& name, HeaderReader read_header)
      : text_(text), name_(name), read_header_(read_header) {}

  JournalContents run() {
    if (!text_.starts_with(kSignature) && !kSignature.starts_with(text_))
      throw BadInput(tell("not-a-journal", "{file} is not a journal", name_));
    if (text_.size() > kSignature.size()) {
      const auto format = parse_number(text_.substr(0, text_.find('\n')).substr(kSignature.size())).value_or(0);
      if (format < 1 || format > kJournalFormat)
        throw BadInput(tell("journal-too-new", "{file} is a journal of a version that this Luoshu cannot read", name_));
    }
    JournalContents contents{.header = header()};
    if (!contents.header) return contents;
    const JournalLines lines(*contents.header);
    if (text_.substr(0, at_) != lines.header()) damaged();
    while (const auto line = next_line()) add_record(*line, lines, contents);
    contents.whole_bytes = at_;
    return contents;
  }

 private:
  [[noreturn]] void damaged() const {
    throw BadInput(
        tell("journal-damaged", "{file}:{line}: the journal is damaged here; it is left as it is", name_, line_));
  }

  // With its newline.
  std::optional<std::string_view> next_line() {
    const std::size_t end = text_.find('\n', at_);
    if (end == std::string_view::npos) return std::nullopt;
    ++line_;
    const std::size_t start = std::exchange(at_, end + 1);
    return text_.substr(start, at_ - start);
  }

  std::optional<JournalHeader> header() {
    while (const auto line = next_line()) {
      const std::string_view key = line->substr(0, line->find(' '));
      if (key.empty() || key.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string_view::npos) damaged();
      if (key != "end") continue;
      const std::string_view text = text_.substr(0, at_ - line->size());
      std::optional<JournalHeader> found = read_header_(text);
      if (!found) damaged();
      found->text = text;
      return found;
    }
    return std::nullopt;
  }

  void add_record(std::string_view line, const JournalLines& lines, JournalContents& contents) const {
    const auto words = split(line, " /\n");
    if (words.size() == 4 && words[0] == "shard") {
      const Shard shard{parse_number(words[1]).value_or(0), parse_number(words[2]).value_or(0)};
      if (line != lines.shard(shard) || shard.of == 0) damaged();
      contents.shards.emplace(shard.number, shard.of);
      return;
    }
    const engines::Splits& splits = contents.header->splits;
    const auto unit = words.empty() ? std::nullopt : parse_number(words[0]);
    if (!unit || *unit >= splits.units()) damaged();
    engines::Counts counts;
    for (std::size_t i = 1; i + 1 < words.size(); ++i) counts.push_back(parse_count(words[i]).value_or(0));
    if (counts.size() != splits.terms()[splits.locate(*unit).first].reduction.width() ||
        line != lines.unit(*unit, counts))
      damaged();
    contents.add(*unit, counts, name_);
  }

  std::string_view text_;
  const std::string& name_;
  HeaderReader read_header_;
  std::size_t at_ = 0;
  int line_ = 0;
};

}  // namespace

JournalLines::JournalLines(const JournalHeader& header)
    : header_(header.text.empty() ? header_text(header) : header.text), seed_(checksum(header_)) {
  header_ += fmt::format("end {}\n", hex(seed_));
}

std::string JournalLines::unit(std::uint64_t number, const engines::Counts& counts) const {
  return sealed(fmt::format("{} {}", number, spelled(counts)), seed_);
}

std::string JournalLines::shard(Shard shard) const {
  return sealed(fmt::format("shard {}/{}", shard.number, shard.of), seed_);
}

void JournalContents::add(std::uint64_t unit, const engines::Counts& own, std::string_view where) {
  const auto [entry, is_new] = counts.emplace(unit, own);
  repeats += is_new ? 0 : 1;
  if (entry->second == own) return;
  throw RunFailed(
      tell("unit-counted-differently",
           "{journal}: unit {unit} was counted as both {first} and {second}; suspect the hardware, and count it again",
           where, unit, spelled(entry->second), spelled(own)));
}

engines::Table JournalContents::table() const {
  engines::Sums sums(header->splits);
  for (const auto& [unit, own] : counts) sums.add(unit, own);
  return sums.table();
}

JournalContents parse_journal(std::string_view text, const std::string& name, HeaderReader read_header) {
  return Parser(text, name, read_header).run();
}

}  // namespace luoshu::journal
