#include "write/escape.hpp"
#include "write/streaming.hpp"

namespace luoshu::writing {
namespace {

class CsvWriter final : public StreamingWriter {
 public:
  using StreamingWriter::StreamingWriter;

 private:
  [[nodiscard]] std::string symbol(std::string text) const override { return csv_text(std::move(text)); }

  void append_lines(const Grid& /*like*/, const Lines& lines, std::string& text) const override {
    append_each(lines, "", ",", "\n", text);
  }
};

}  // namespace

std::unique_ptr<Writer> csv_writer(std::ostream& output) { return std::make_unique<CsvWriter>(output); }

}  // namespace luoshu::writing
