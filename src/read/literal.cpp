// All these languages nest lists in brackets, so one parser makes a tree of any of them. Only calls
// that are known to keep a matrix as it is, or to reshape it in a known way, are then looked through.
#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/number.hpp"
#include "base/words.hpp"
#include "read/unwrap.hpp"

namespace luoshu::reading {
namespace {

// An atom, or a bracketed list with the name before it as its text.
struct Node {
  std::string text;
  std::string_view key;  // as in `dim = ...`
  char bracket = 0;
  char after = 0;  // what ended the row before it: ';', '|', '\n' or nothing
  std::int64_t line = 0;
  std::vector<Node> items;

  [[nodiscard]] bool is_value() const {
    return bracket == 0 && (is_number(text) || is_blank_word(text) || text == "x" || text == "...");
  }
  [[nodiscard]] bool is_flat() const {
    return bracket != 0 && !items.empty() &&
           std::ranges::all_of(items, [](const Node& item) { return item.bracket == 0 && item.key.empty(); });
  }
  // Without its module: "np.array" is "array".
  [[nodiscard]] std::string function() const { return lower_case(text.substr(text.find_last_of(".:") + 1)); }
};

class TreeParser {
 public:
  TreeParser(std::string_view text, std::int64_t line) : rest_(text), line_(line) {}

  void read_items(Node& list, int depth = 0) {
    Node next;
    char previous = 0;
    while (!rest_.empty() && depth <= kDeepestNesting) {
      const char c = rest_.front();
      if (std::string_view(" \t\n,;|=]})").find(c) == npos && !rest_.starts_with("<-")) {
        read_item(list, next, depth);
        previous = 0;
        continue;
      }
      rest_.remove_prefix(rest_.starts_with("<-") ? 2 : 1);
      if (c == ']' || c == '}' || c == ')') return;
      if (c == ',' && (previous == ',' || list.items.empty())) list.items.push_back({.line = line_});
      if (c == ';' || c == '|' || (c == '\n' && previous != ',' && next.after == 0)) next.after = c;
      if ((c == '=' || c == '<') && !list.items.empty()) next.key = as_key(list);
      if (c == '\n') ++line_;
      if (c != ' ' && c != '\t' && c != '\n') previous = c;
    }
  }

 private:
  std::string_view as_key(Node& list) {
    list.items.pop_back();
    return last_word_.empty() ? "=" : last_word_;
  }

  // A quote counts only if its line has another.
  [[nodiscard]] bool opens_string() const {
    const char quote = rest_.front();
    if (quote != '"' && quote != '\'') return false;
    const std::size_t end = rest_.find_first_of(std::string{quote, '\n'}, 1);
    return end != npos && rest_[end] == quote;
  }

  [[nodiscard]] std::size_t word_length() const {
    for (std::size_t at = 0;; ++at) {
      at = rest_.find_first_of(" \t\n,;|=[]{}()<", at);
      if (at == npos || rest_[at] != '<' || rest_.substr(at).starts_with("<-")) return at;
    }
  }

  void read_item(Node& list, Node& next, int depth) {
    next.line = line_;
    const bool quoted = opens_string();
    if (quoted) read_string(next.text);
    if (!quoted) {
      last_word_ = rest_.substr(0, word_length());
      rest_.remove_prefix(last_word_.size());
      next.text = last_word_;
      if (next.text.ends_with('L') && parse_whole(last_word_.substr(0, last_word_.size() - 1))) next.text.pop_back();
      if (next.text == "np.nan") next.text = "nan";
    }
    if (!quoted && !rest_.empty() && std::string_view("[{(").find(rest_.front()) != npos) {
      next.bracket = rest_.front();
      rest_.remove_prefix(1);
      read_items(next, depth + 1);
      simplify_scalar(next);
    }
    const bool continues_line = next.text == "..." && trim(rest_, " ").starts_with('\n') && !list.items.empty() &&
                                list.items.back().line == line_ && depth == 1;
    if (continues_line) rest_.remove_prefix(rest_.find('\n') + 1);
    if (continues_line) ++line_;
    // Labels: "1:" in MiniZinc's output, and JSON's keys.
    const bool label = next.bracket == 0 && (quoted ? rest_.starts_with(':') : next.text.ends_with(':'));
    if (label || continues_line) {
      next.text.clear();
    } else {
      list.items.push_back(std::exchange(next, {}));
    }
  }

  // JSON's \u4e59. It leaves the last digit.
  std::optional<int> take_escape() {
    unsigned code = 0;
    if (rest_.size() < 6 || !rest_.starts_with("\\u") ||
        std::from_chars(&rest_[2], &rest_[5] + 1, code, 16).ptr != &rest_[5] + 1)
      return std::nullopt;
    rest_.remove_prefix(5);
    return code;
  }

  void read_string(std::string& text) {
    const char quote = rest_.front();
    for (rest_.remove_prefix(1); !rest_.empty() && rest_.front() != quote; rest_.remove_prefix(1)) {
      if (auto code = take_escape()) {
        // Two in a row may be the halves of one character.
        if (*code >= 0xD800 && *code < 0xDC00 && rest_.size() > 1) {
          rest_.remove_prefix(1);
          code = 0x10000 + ((*code & 0x3FF) << 10) + (take_escape().value_or(0) & 0x3FF);
        }
        std::array<utf8proc_uint8_t, 4> bytes{};
        text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code, bytes.data()));
        continue;
      }
      if (rest_.front() == '\\' && rest_.size() > 1) rest_.remove_prefix(1);
      text += rest_.front();
    }
    if (!rest_.empty()) rest_.remove_prefix(1);
  }

  // np.int64(3), Fraction(3, 8)
  static void simplify_scalar(Node& node) {
    const std::string name = node.function();
    const bool number = node.items.size() == 1 && (name.starts_with("int") || name.starts_with("float"));
    const bool fraction = node.items.size() == 2 && (name == "fraction" || name == "rational");
    if (node.bracket != '(' && !fraction) return;
    if (!node.is_flat() || !(number || fraction)) return;
    node.text = number ? node.items[0].text : node.items[0].text + '/' + node.items[1].text;
    node.items.clear();
    node.bracket = 0;
  }

  std::string_view rest_;
  std::string_view last_word_;
  std::int64_t line_;
};

bool holds_values(const Node& node) {
  if (!node.is_flat())
    return std::ranges::any_of(node.items, [](const Node& item) {
      return holds_values(item) || (item.is_flat() && item.text.empty() && item.items[0].is_value());
    });
  const auto values = std::ranges::count_if(node.items, &Node::is_value);
  const bool symbols =
      node.text.empty() && node.bracket != '(' && node.items.size() > 1 &&
      std::ranges::all_of(node.items, [](const Node& item) { return !item.text.empty() && (!is_number(item.text)); });
  return (node.items.size() > 1 && 2 * values > std::ssize(node.items)) || symbols;
}

Row as_row(std::span<const Node> items) {
  Row row(items.front().line);
  for (const Node& item : items) row.add(item.text);
  return row;
}

class Interpreter {
 public:
  explicit Interpreter(const LineSource& source) : source_(source) {}

  void statement(const Node& top) {
    const auto first = std::ranges::find_if(top.items, holds_values);
    if (first == top.items.end()) {
      if (std::ranges::count_if(top.items, [](const Node& item) { return item.key.empty() && is_number(item.text); }) >
          1)
        source_.reject(top.line, tell("unclear-brackets", "cannot tell what these brackets mean"));
      return;
    }
    for (auto item = first; item != top.items.end(); ++item) {
      if (holds_values(*item)) {
        visit(*item);
      } else if (item->key.empty() && !item->text.starts_with("//") && !item->text.ends_with("Form")) {
        refuse(*item);
      }
    }
  }

  std::vector<Literal> found;

 private:
  struct StatedShape {
    std::array<std::optional<std::int64_t>, 2> sides;
    std::optional<bool> by_columns;
  };

  [[noreturn]] void refuse(const Node& node) const {
    source_.reject(node.line, tell("unclear-call", "cannot tell what {text} does to the grid; paste the grid itself",
                                   in_quotes(node.text)));
  }

  void visit(const Node& node) {
    constexpr auto kHarmless = std::to_array<std::string_view>({"", "array", "array2d", "asarray", "c", "dataframe",
                                                                "grid", "latinsquare", "list", "matrix", "matrixform",
                                                                "print", "rbind", "structure", "tableform", "tensor"});
    if (std::ranges::find(kHarmless, node.function()) == kHarmless.end()) refuse(node);
    if (node.is_flat()) return flat(node);
    const auto is_row = [](const Node& item) {
      return item.is_flat() && item.key.empty() && (item.text.empty() || item.text == "c");
    };
    const bool lists_rows = node.text.empty() || node.function() == "rbind" || node.function() == "list";
    if (lists_rows && std::ranges::any_of(node.items, is_row) &&
        std::ranges::none_of(node.items, [](const Node& item) { return item.bracket != 0 && !item.is_flat(); })) {
      Literal& literal = found.emplace_back();
      for (const Node& item : node.items)
        literal.rows.push_back(as_row(item.bracket != 0 ? std::span(item.items) : std::span(&item, 1)));
      return;
    }
    std::optional<StatedShape> stated;
    for (const Node& item : node.items) {
      if (item.text == "...")
        source_.reject(item.line,
                       tell("literal-truncated", "'...' shows that the output was truncated; print it in full"));
      if (!holds_values(item) || (!item.key.empty() && item.key != "data" && !node.text.empty())) continue;
      if (item.is_flat() && !node.text.empty()) {
        if (!stated) stated = shape_stated_in(node);
        if (reshape(node, *stated, item)) continue;
      }
      visit(item);
    }
  }

  // One list, whose rows may be marked by semicolons, bars or line ends.
  void flat(const Node& node) {
    const auto marked = [&](char mark) {
      return std::ranges::any_of(node.items, [&](const Node& item) { return item.after == mark; });
    };
    const bool line_ends_count = node.bracket == '[' && !marked('|');
    Rows rows;
    for (const Node& item : node.items) {
      if (rows.empty() || (item.after != 0 && (item.after != '\n' || line_ends_count))) rows.emplace_back(item.line);
      rows.back().add(item.text);
    }
    // NumPy wraps a long flat list at the edge of the screen.
    const bool wrapped = rows.size() > 1 && !marked(';') && !marked('|') && rows[0].characters() > 20 &&
                         rows[0].size() > rows.size() + 1;
    if (wrapped) rows = {as_row(node.items)};
    const bool shaped = rows.size() > 1;
    found.push_back({std::move(rows), shaped});
  }

  static std::optional<std::int64_t> extent(const Node& node) {
    const std::size_t dots = node.text.find("..");
    if (dots == npos) return parse_whole(node.text);
    const auto first = parse_whole(node.text.substr(0, dots));
    const auto last = parse_whole(node.text.substr(dots + 2));
    return first && last && magnitude(*first) < INT32_MAX && magnitude(*last) < INT32_MAX
               ? std::optional(*last - *first + 1)
               : std::nullopt;
  }

  [[nodiscard]] StatedShape shape_stated_in(const Node& call) const {
    StatedShape stated;
    auto& [shape, by_columns] = stated;
    std::size_t unnamed = 0;
    for (const Node& item : call.items) {
      if ((item.key == "dim" || item.key == ".Dim") && item.items.size() == 2) {
        shape = {extent(item.items[0]), extent(item.items[1])};
      } else if (item.key == "nrow" || item.key == "ncol") {
        shape[item.key == "nrow" ? 0 : 1] = extent(item);
      } else if (item.key == "byrow" || item.text == "TRUE" || item.text == "T") {
        by_columns = !item.text.starts_with('T');
      } else if (item.key == "dim" || item.key == ".Dim") {
        source_.reject(item.line, tell("not-two-dimensions", "a grid has two dimensions"));
      } else if (item.key.empty() && extent(item) && unnamed < 2) {
        shape[unnamed++] = extent(item);
      }
    }
    return stated;
  }

  // A flat list with its shape beside it. R fills by columns; MiniZinc and Sage by rows.
  bool reshape(const Node& call, const StatedShape& stated, const Node& data) {
    const auto& shape = stated.sides;
    if (!shape[0] && !shape[1]) return false;
    const bool by_columns = stated.by_columns.value_or(data.text == "c" && call.function() != "list");
    const auto size = std::ssize(data.items);
    const std::int64_t height = shape[0].value_or(size / std::max<std::int64_t>(shape[1].value_or(1), 1));
    if (height < 1 || size % height != 0 || shape[1].value_or(size / height) != size / height) {
      source_.reject(call.line,
                     tell("stated-shape-not-filled", "{values#value} do not fill the shape that is stated", size));
    }
    Literal& literal = found.emplace_back();
    const std::int64_t width = size / height;
    for (std::int64_t r = 0; r < height; ++r) {
      Row& row = literal.rows.emplace_back(data.line);
      for (std::int64_t c = 0; c < width; ++c)
        row.add(data.items[by_columns ? (c * height) + r : (r * width) + c].text);
    }
    return true;
  }

  const LineSource& source_;
};

}  // namespace

std::vector<Literal> parse_literal(std::string_view text, std::int64_t first_line, const LineSource& source) {
  Node top{.line = first_line};
  TreeParser(text, first_line).read_items(top);
  Interpreter interpreter(source);
  interpreter.statement(top);
  return std::move(interpreter.found);
}

}  // namespace luoshu::reading
