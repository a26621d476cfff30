#include <algorithm>
#include <cassert>
#include <luoshu/diagnostic.hpp>
#include <luoshu/error.hpp>

namespace luoshu {
namespace {

// What stands between a pair of braces in a pattern.
struct Slot {
  explicit Slot(std::string_view inside) : is_option(inside.starts_with('@')) {
    inside.remove_prefix(is_option ? 1 : 0);
    name = inside.substr(0, inside.find_first_of("#:="));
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

std::string list_in_words(const std::vector<Diagnostic>& parts, std::string_view link, const Wording& wording) {
  std::string text;
  for (const Diagnostic& part : parts) {
    if (link == "lines") {
      text += words(part, wording) + '\n';
      continue;
    }
    if (&part != parts.data()) {
      const bool by_word = link.size() > 1 && &part == &parts.back();
      text += by_word ? ' ' + std::string(link) + ' ' : link == ";" ? "; " : ", ";
    }
    text += words(part, wording);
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

std::string words(const Diagnostic& diagnostic, const Wording& wording) {
  std::string text;
  std::string_view pattern = diagnostic.pattern;
  if (!diagnostic.place.empty()) text = diagnostic.place + ": ";
  // The place in a file says which key is meant, so the option need not.
  for (const std::string& prefix : {"{@" + diagnostic.field + "}: ", std::string("{@}: ")}) {
    if (pattern.starts_with(prefix) && (!diagnostic.place.empty() || diagnostic.field.empty()))
      pattern.remove_prefix(prefix.size());
  }
  each_piece(
      pattern, [&](std::string_view piece) { text += piece; },
      [&](const Slot& slot) { text += slot_in_words(slot, diagnostic, wording); });
  return text;
}

Error::Error(const Diagnostic& diagnostic)
    : std::runtime_error(words(diagnostic)), diagnostic_(std::make_shared<Diagnostic>(diagnostic)) {}

}  // namespace luoshu
