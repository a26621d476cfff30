#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "read/unwrap.hpp"

namespace luoshu::reading {
namespace {

// Commands that only draw or space, with how many arguments go with them. Any others that are not
// handled below stay in the cell, which is then rejected as a value.
constexpr std::array<std::pair<std::string_view, int>, 32> kIgnored{
    {{"hline", 0},     {"toprule", 0},  {"midrule", 0},      {"bottomrule", 0}, {"cline", 1},
     {"phantom", 1},   {"hphantom", 1}, {"color", 1},        {"textcolor", 1},  {"cellcolor", 1},
     {"hspace", 1},    {"textbf", 0},   {"mathbf", 0},       {"boldsymbol", 0}, {"bf", 0},
     {"text", 0},      {"mathrm", 0},   {"textit", 0},       {"emph", 0},       {"boxed", 0},
     {"underline", 0}, {"mbox", 0},     {"displaystyle", 0}, {"strut", 0},      {"square", 0},
     {"Box", 0},       {"cdot", 0},     {"ast", 0},          {",", 0},          {";", 0},
     {"!", 0},         {" ", 0}}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kSpelled{{{"textbackslash", "\\"},
                                                                                  {"textasciitilde", "~"},
                                                                                  {"textasciicircum", "^"},
                                                                                  {"textless", "<"},
                                                                                  {"textgreater", ">"},
                                                                                  {"textbar", "|"},
                                                                                  {"cdots", "..."},
                                                                                  {"ldots", "..."},
                                                                                  {"vdots", "..."},
                                                                                  {"dots", "..."}}};

class LatexParser {
 public:
  LatexParser(std::string_view body, std::int64_t line) : rest_(body), line_(line), row_(line) {}

  Rows run() {
    while (!rest_.empty()) {
      const char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == '\\') {
        command();
      } else if (c == '&') {
        end_cell();
      } else if (c == '%') {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      } else if (c == '\n') {
        ++line_;
      } else if (std::string_view("{}$~").find(c) == std::string_view::npos) {
        cell_ += c;
      }
    }
    end_row();
    return std::move(rows_);
  }

 private:
  void end_cell() {
    if (row_.size() == 0) row_.line = line_;
    row_.add(trim(cell_));
    cell_.clear();
  }

  void end_row() {
    if (row_.size() > 0 || !trim(cell_).empty()) end_cell();
    row_.typeset = true;
    if (row_.size() > 0) rows_.push_back(std::exchange(row_, Row(line_)));
    cell_.clear();
  }

  // In braces, or one character.
  std::string_view argument() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const std::string_view whole =
        rest_.substr(0, rest_.starts_with('{') ? std::min(rest_.find('}'), rest_.size() - 1) + 1 : 1);
    rest_.remove_prefix(whole.size());
    return trim(whole, "{} ");
  }

  void command() {
    const auto letters =
        std::ranges::find_if(rest_, [](unsigned char c) { return std::isalpha(c) == 0; }) - rest_.begin();
    const std::string_view name = rest_.substr(0, std::max<std::size_t>(letters, 1));
    rest_.remove_prefix(name.size());
    if (name == "\\" || name == "cr" || name == "tabularnewline") {
      if (rest_.starts_with('[')) rest_.remove_prefix(rest_.substr(0, kLongestLatexWord).find(']') + 1);
      end_row();
    } else if (name == "quad") {
      end_cell();
    } else if (name.ends_with("frac")) {
      // 1\frac{1}{2} must not turn into 11/2.
      if (cell_.find_last_not_of(" -+") != npos) cell_ += ' ';
      (cell_ += argument()) += '/';
      cell_ += argument();
    } else if (const auto ignored = std::ranges::find(kIgnored, name, &std::pair<std::string_view, int>::first);
               ignored != kIgnored.end()) {
      if (ignored->second > 0) argument();
    } else if (const auto spelled =
                   std::ranges::find(kSpelled, name, &std::pair<std::string_view, std::string_view>::first);
               spelled != kSpelled.end()) {
      cell_ += spelled->second;
    } else {
      (cell_ += letters > 0 ? "\\" : "") += name;
    }
  }

  std::string_view rest_;
  std::int64_t line_;
  std::string cell_;
  Row row_;
  Rows rows_;
};

}  // namespace

Rows parse_latex(std::string_view body, std::int64_t first_line) { return LatexParser(body, first_line).run(); }

}  // namespace luoshu::reading
