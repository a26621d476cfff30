// What `check` says of grids and of whole lists.
#pragma once

#include <luoshu/luoshu.hpp>
#include <map>

namespace luoshu::cli {

// The first failures are told one by one. If there are more, a summary by rule tells them all.
class Failures {
 public:
  // What to say of it, if anything.
  std::string add(const Grid& grid, const Verdict& verdict);
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::uint64_t grids() const { return grids_; }

 private:
  std::uint64_t grids_ = 0;
  std::uint64_t failed_ = 0;
  std::map<std::string, std::uint64_t> by_rule_;
};

// `number` counts from 1.
std::string report(const Verdict& verdict, const Grid& grid, std::uint64_t number,
                   const std::optional<std::vector<LineTotal>>& totals, Format format);

std::string reasons_of(const ListVerdict& verdict);
std::string report(const ListVerdict& verdict, Format format);

}  // namespace luoshu::cli
