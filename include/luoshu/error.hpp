#pragma once

#include <luoshu/diagnostic.hpp>
#include <memory>
#include <stdexcept>

namespace luoshu {

/// The base of everything the library throws. `what()` is a sentence for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  explicit Error(const Diagnostic& diagnostic);

  /// The same as data, for a front end to word in its own way.
  [[nodiscard]] const Diagnostic& diagnostic() const { return *diagnostic_; }

 private:
  std::shared_ptr<const Diagnostic> diagnostic_ = std::make_shared<Diagnostic>(verbatim(what()));
};

/// There is nothing to make, sample or pose. The command's status 1.
class NoSolution : public Error {
 public:
  using Error::Error;
};

/// The arguments or the input are wrong. Status 2.
class BadInput : public Error {
 public:
  using Error::Error;
};

/// No answer within a limit of time, size or reach, or the caller asked to stop. Status 3.
class OutOfReach : public Error {
 public:
  using Error::Error;
};

/// A write failed, or two methods disagree. Status 4.
class RunFailed : public Error {
 public:
  using Error::Error;
};

}  // namespace luoshu
