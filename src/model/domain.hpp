// The values that cells may hold, and how often.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/number.hpp"

namespace luoshu::model {

class Domain {
 public:
  enum class Kind : std::uint8_t { finite, positive, integers, rationals, non_negative };

  static Domain range(Value first, Value step, std::int64_t size, Notation notation = {});
  // Each value may be used as often as it is listed.
  static Domain list(std::vector<Value> values, Notation notation = {});
  static Domain of_symbols(std::vector<std::string> symbols);
  static Domain unbounded(Kind kind);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool finite() const { return kind_ == Kind::finite; }
  // The least value of an unbounded domain, if it has one.
  [[nodiscard]] std::optional<Value> floor() const {
    if (kind_ != Kind::positive && kind_ != Kind::non_negative) return std::nullopt;
    return kind_ == Kind::positive ? 1 : 0;
  }
  [[nodiscard]] bool contains(Value value) const;

  // The rest concerns finite domains. Their distinct values are numbered in rising order.
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] Value operator[](std::int64_t index) const {
    return listed_.empty() ? first_ + (index * step_) : listed_[index];
  }
  [[nodiscard]] std::optional<std::int64_t> index_of(Value value) const;
  // The index of the first value that is not below `value`; size() if there is none.
  [[nodiscard]] std::int64_t lower_bound(Wide value) const;
  // Every value is the first plus a multiple of this.
  [[nodiscard]] Value step() const { return step_; }
  [[nodiscard]] bool evenly_spaced() const { return listed_.empty(); }

  // How often a value may be used, unless `repeats` lifts the limit.
  [[nodiscard]] int copies(std::int64_t index) const { return copies_.empty() ? 1 : copies_[index]; }
  [[nodiscard]] std::int64_t total_copies() const;
  [[nodiscard]] bool lists_a_value_twice() const { return !copies_.empty(); }
  [[nodiscard]] bool all_different() const { return !repeats && copies_.empty(); }
  void forbid_repeats();

  // "1..16", "5,17,29": shortened if long.
  [[nodiscard]] std::string describe() const;

  bool operator==(const Domain&) const = default;

  Notation notation;
  bool repeats = false;

 private:
  Kind kind_ = Kind::finite;
  Value first_ = 0;
  Value step_ = 1;
  std::int64_t size_ = 0;
  std::vector<Value> listed_;  // empty if evenly spaced
  std::vector<int> copies_;    // empty if all are 1
};

// Reads what `--values` takes.
Domain parse_domain(std::string_view text);
// The values that were read from `text`, for a puzzle that does no arithmetic on them. Each is then written as it was
// typed, and two ways of writing one number, such as 1.1 and 1.10, are two values.
Domain as_names(Domain values, std::string_view text);

}  // namespace luoshu::model
