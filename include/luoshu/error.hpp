#pragma once

#include <luoshu/diagnostic.hpp>
#include <memory>
#include <stdexcept>

namespace luoshu {

/// The base of everything the library throws. `what()` is a sentence for the user.
class Error : public std::runtime_error {
 public:
  explicit Error(const Diagnostic& diagnostic);
  /// For a front end's own words.
  explicit Error(const std::string& words) : Error(verbatim(words)) {}

  /// The same as data, for a front end to word in its own way.
  [[nodiscard]] const Diagnostic& diagnostic() const { return *diagnostic_; }

  /// The command's exit status for it.
  [[nodiscard]] virtual int status() const { return 4; }

 private:
  std::shared_ptr<const Diagnostic> diagnostic_;
};

/// There is nothing to make, sample or pose.
class NoSolution : public Error {
 public:
  using Error::Error;
  [[nodiscard]] int status() const override { return 1; }
};

/// The arguments or the input are wrong.
class BadInput : public Error {
 public:
  using Error::Error;
  [[nodiscard]] int status() const override { return 2; }
};

/// No answer within a limit of time, size or reach, or the caller asked to stop.
class OutOfReach : public Error {
 public:
  using Error::Error;
  [[nodiscard]] int status() const override { return 3; }
};

/// A write failed, or two methods disagree.
class RunFailed : public Error {
 public:
  using Error::Error;
};

}  // namespace luoshu
