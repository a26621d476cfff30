#include <algorithm>
#include <cassert>
#include <cerrno>
#include <luoshu/diagnostic.hpp>
#include <luoshu/error.hpp>
#include <system_error>

#include "base/characters.hpp"
#include "base/translations.hpp"

namespace luoshu {
namespace {

// What stands between a pair of braces in a pattern.
struct Slot {
  explicit Slot(std::string_view inside) : is_option(inside.starts_with('@')) {
    inside.remove_prefix(is_option ? 1 : 0);
    name = inside.substr(0, inside.find_first_of("#:=<>"));
    if (name.size() == inside.size()) return;
    mark = inside[name.size()];
    detail = inside.substr(name.size() + 1);
  }

  // Empty if it takes none.
  [[nodiscard]] std::string_view argument() const {
    if (!is_option) return name;
    return detail.starts_with('$') ? detail.substr(1) : "";
  }

  bool is_option;
  std::string_view name;
  char mark = 0;
  std::string_view detail;
};

void each_piece(std::string_view pattern, const auto& take_text, const auto& take_slot) {
  for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
    const std::size_t close = pattern.find('}', open);
    take_text(pattern.substr(0, open));
    take_slot(Slot(pattern.substr(open + 1, close - open - 1)));
    pattern.remove_prefix(close + 1);
  }
  take_text(pattern);
}

// Chinese has a space beside a number or a Latin name, but none between its own words. A pattern cannot know which of
// those an argument will be, so it has the space, and this takes it out again.
void append(std::string& text, std::string_view piece, const Wording& wording) {
  if (wording.language == Language::chinese && text.ends_with(' ') != piece.starts_with(' ')) {
    const std::string_view before(text.data(), text.size() - (text.ends_with(' ') ? 1 : 0));
    const std::string_view after = piece.substr(piece.starts_with(' ') ? 1 : 0);
    constexpr std::size_t kBytes = 3;  // of a Chinese character
    const auto starts_wide = [](std::string_view part) {
      return !part.empty() && text_columns(part.substr(0, first_character(part).bytes)) == 2;
    };
    if (before.size() >= kBytes && starts_wide(before.substr(before.size() - kBytes)) && starts_wide(after)) {
      text.resize(before.size());
      piece = after;
    }
  }
  text += piece;
}

// What stands before an item of a list, other than the first.
Diagnostic separator(std::string_view link, bool is_last) {
  if (is_last && link == "and") return tell("list-and", " and ");
  if (is_last && link == "or") return tell("list-or", " or ");
  return link == ";" ? tell("list-semicolon", "; ") : tell("list-comma", ", ");
}

std::string padded(const std::string& text, const Slot& slot) {
  const std::size_t columns = std::stoul(std::string(slot.detail));
  const std::string spaces(columns - std::min(columns, text_columns(text)), ' ');
  return slot.mark == '<' ? text + spaces : spaces + text;
}

std::string list_in_words(const std::vector<Diagnostic>& parts, std::string_view link, const Wording& wording) {
  std::string text;
  for (const Diagnostic& part : parts) {
    if (link == "lines") {
      text += words(part, wording) + '\n';
      continue;
    }
    if (&part != parts.data()) append(text, words(separator(link, &part == &parts.back()), wording), wording);
    append(text, words(part, wording), wording);
  }
  return text;
}

std::string slot_in_words(const Slot& slot, const Diagnostic& diagnostic, const Wording& wording) {
  std::string text(slot.detail);
  if (!slot.argument().empty()) {
    const auto argument = std::ranges::find(diagnostic.arguments, slot.argument(), &Diagnostic::Argument::name);
    assert(argument != diagnostic.arguments.end());
    text = argument->text + list_in_words(argument->parts, slot.detail, wording);
  }
  if (slot.mark == '#') return text + ' ' + std::string(slot.detail) + (text == "1" ? "" : "s");
  if (slot.mark == '<' || slot.mark == '>') return padded(text, slot);
  if (!slot.is_option) return text;
  const std::string_view option = slot.name.empty() ? std::string_view(diagnostic.field) : slot.name;
  if (wording.option) return wording.option(option, text);
  return '`' + std::string(option) + (text.empty() ? "" : " = " + text) + '`';
}

}  // namespace

Diagnostic::Argument::Argument(std::string words) : text(std::move(words)) {}
Diagnostic::Argument::Argument(std::string_view words) : text(words) {}
Diagnostic::Argument::Argument(const char* words) : text(words) {}
Diagnostic::Argument::Argument(Diagnostic part) : parts{std::move(part)} {}
Diagnostic::Argument::Argument(std::vector<Diagnostic> list) : parts(std::move(list)) {}
Diagnostic::Argument::Argument(const std::vector<std::string>& list) {
  for (const std::string& item : list) parts.push_back(verbatim(item));
}
Diagnostic::Argument::Argument(const std::vector<std::string_view>& list)
    : Argument(std::vector<std::string>(list.begin(), list.end())) {}
bool Diagnostic::Argument::operator==(const Argument& other) const = default;

// These are not inline, since hundreds of places make a diagnostic.
Diagnostic::Diagnostic() = default;
Diagnostic::Diagnostic(const Diagnostic& other) = default;
Diagnostic::Diagnostic(Diagnostic&& other) noexcept = default;
Diagnostic& Diagnostic::operator=(const Diagnostic& other) = default;
Diagnostic& Diagnostic::operator=(Diagnostic&& other) noexcept = default;
Diagnostic::~Diagnostic() = default;
bool Diagnostic::operator==(const Diagnostic& other) const = default;

Diagnostic::Diagnostic(std::string_view its_code, std::string_view its_pattern, std::initializer_list<Argument> facts)
    : code(its_code), pattern(its_pattern), arguments(facts) {
  auto unnamed = arguments.begin();
  each_piece(
      pattern, [](std::string_view) {},
      [&](const Slot& slot) {
        if (slot.is_option && field.empty()) field = slot.name;
        if (slot.argument().empty() ||
            std::ranges::count(arguments.begin(), unnamed, slot.argument(), &Argument::name) > 0)
          return;
        assert(unnamed != arguments.end());
        (unnamed++)->name = slot.argument();
      });
  assert(unnamed == arguments.end());
}

Diagnostic Diagnostic::about(std::string_view option) const {
  Diagnostic same = *this;
  same.field = option;
  return same;
}

Diagnostic Diagnostic::at(std::string where) const {
  Diagnostic same = *this;
  same.place = std::move(where);
  return same;
}

Diagnostic verbatim(std::string text) { return {"text", "{text}", {std::move(text)}}; }

Diagnostic option_named(std::string_view name) { return Diagnostic("option", "{@}", {}).about(name); }

// The C library knows these words only in the locales that happen to be installed, so the usual ones are our own.
Diagnostic system_reason(int error) {
  switch (error) {
    case ENOENT:
      return tell("system-no-file", "No such file or directory");
    case EACCES:
      return tell("system-no-permission", "Permission denied");
    case EISDIR:
      return tell("system-is-folder", "Is a directory");
    case ENOTDIR:
      return tell("system-not-folder", "Not a directory");
    case ENOSPC:
      return tell("system-disk-full", "No space left on device");
    case EROFS:
      return tell("system-read-only", "Read-only file system");
    default:
      return verbatim(std::generic_category().message(error));
  }
}

std::string words(const Diagnostic& diagnostic, const Wording& wording) {
  std::string text;
  std::string_view pattern = pattern_in(wording.language, diagnostic);
  if (!diagnostic.place.empty()) text = diagnostic.place + ": ";
  // The place in a file says which key is meant, so the option need not.
  if (pattern.starts_with("{@") && (!diagnostic.place.empty() || diagnostic.field.empty())) {
    const std::string_view option = pattern.substr(2, pattern.find('}') - 2);
    const std::string_view rest = pattern.substr(option.size() + 3);
    for (const std::string_view colon : {": ", "："}) {
      if ((option.empty() || option == diagnostic.field) && rest.starts_with(colon))
        pattern = rest.substr(colon.size());
    }
  }
  each_piece(
      pattern, [&](std::string_view piece) { append(text, piece, wording); },
      [&](const Slot& slot) { append(text, slot_in_words(slot, diagnostic, wording), wording); });
  return text;
}

Error::Error(const Diagnostic& diagnostic)
    : std::runtime_error(words(diagnostic)), diagnostic_(std::make_shared<Diagnostic>(diagnostic)) {}

}  // namespace luoshu
