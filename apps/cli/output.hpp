// Where an answer goes.
#pragma once

#include <luoshu/files.hpp>
#include <ostream>

#include "cli/destination.hpp"

namespace luoshu::cli {

// A stream that the process was given, or a file that only `commit` replaces. A write that fails throws RunFailed.
class Output : private std::streambuf {
 public:
  // "" and "-" are standard output.
  explicit Output(const std::string& name, Format format = Format::text);
  ~Output() override;

  std::ostream& stream() { return stream_; }
  [[nodiscard]] const Destination& destination() const { return destination_; }
  // Whether someone may be reading it already.
  [[nodiscard]] bool is_live() const { return !temporary_; }

  // These are two steps, so that no file is replaced until all have been written.
  void close();
  void commit();

 private:
  void open_temporary();
  void insert_byte_order_mark();
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int_type overflow(int_type character) override;
  int sync() override;
  bool try_to_write(std::string_view text) const;
  [[noreturn]] void fail() const;

  Diagnostic name_;
  Destination destination_;
  std::optional<ReplacementFile> temporary_;
  bool may_need_mark_ = false;
  int descriptor_ = -1;
  std::string buffer_;
  std::ostream stream_{this};
};

}  // namespace luoshu::cli
