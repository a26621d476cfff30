// A JSON object on one line.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

namespace luoshu::cli {

class JsonLine {
 public:
  // Bytes that are not UTF-8 become U+FFFD.
  JsonLine& add(std::string_view key, std::string_view words);
  JsonLine& add(std::string_view key, const std::vector<std::string>& list);
  template <class Number>
    requires std::is_arithmetic_v<Number>
  JsonLine& add(std::string_view key, Number number) {
    return add_json(key, fmt::format("{}", number));
  }
  JsonLine& add_json(std::string_view key, std::string_view json);

  [[nodiscard]] std::string object() const { return '{' + members_ + '}'; }
  [[nodiscard]] std::string text() const { return object() + '\n'; }

 private:
  std::string members_;
};

class JsonArray {
 public:
  void add(const JsonLine& object) { add_json(object.object()); }
  void add_json(std::string_view json) { (items_ += items_.empty() ? "" : ", ") += json; }
  [[nodiscard]] std::string text() const { return '[' + items_ + ']'; }

 private:
  std::string items_;
};

}  // namespace luoshu::cli
