#include "cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "cli/console.hpp"

namespace luoshu::cli {

Output::Output(const std::string& name, Format format)
    : name_(name.empty() || name == "-" ? tell("the-output", "the output") : verbatim(name)), destination_(name) {
  stream_.exceptions(std::ios::badbit);
  std::error_code ignored;
  if (destination_.descriptor) {
    descriptor_ = dup(*destination_.descriptor);  // to open it again would forget the shell's >>
  } else if (std::filesystem::is_directory(destination_.path, ignored)) {
    throw BadInput(tell("output-is-folder", "{name} is a folder, not a file to write", name));
  } else if (destination_.is_replaceable()) {
    open_temporary();
    may_need_mark_ = format == Format::csv || format == Format::long_table || format == Format::fieldbook;
  } else {
    descriptor_ = open(destination_.path.c_str(), O_WRONLY | O_APPEND);
  }
  if (descriptor_ < 0) fail();
}

// After a failure, the whole answers before it still go out.
Output::~Output() {
  if (descriptor_ < 0 || !is_live()) return;
  try_to_write(buffer_);
  ::close(descriptor_);
}

void Output::open_temporary() {
  if (access(destination_.path.c_str(), W_OK) != 0 && errno != ENOENT) fail();
  descriptor_ = temporary_.emplace(destination_.path).descriptor();
}

// Without the mark, Excel reads CSV in the system's old encoding. Other programs do better without it, so it goes in
// only once text beyond ASCII has come. What was written before then moves up.
void Output::insert_byte_order_mark() {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  constexpr off_t kPiece = 1 << 16;
  sync();
  const auto write_at = [&](off_t place, std::string_view text) {
    if (lseek(descriptor_, place, SEEK_SET) < 0 || !try_to_write(text)) fail();
  };
  for (off_t end = lseek(descriptor_, 0, SEEK_END); end > 0; end -= kPiece) {
    const off_t start = std::max<off_t>(end - kPiece, 0);
    std::string piece(end - start, '\0');
    if (pread(descriptor_, piece.data(), piece.size(), start) != std::ssize(piece)) fail();
    write_at(start + std::ssize(kMark), piece);
  }
  write_at(0, kMark);
  lseek(descriptor_, 0, SEEK_END);
  may_need_mark_ = false;
}

void Output::close() {
  stream_.flush();
  const int descriptor = std::exchange(descriptor_, -1);
  if (temporary_ ? !temporary_->close() : ::close(descriptor) != 0) fail();
}

void Output::commit() {
  if (temporary_ && !temporary_->commit()) fail();
}

// A piece is never split between the buffer and the file, so a run that is cut short ends with a whole answer.
std::streamsize Output::xsputn(const char* text, std::streamsize size) {
  constexpr std::size_t kBuffer = 1 << 16;
  const std::string_view piece(text, size);
  if (may_need_mark_ && std::ranges::any_of(piece, [](unsigned char byte) { return byte >= 0x80; }))
    insert_byte_order_mark();
  if (buffer_.size() + piece.size() > kBuffer) sync();
  if (piece.size() <= kBuffer) {
    buffer_ += piece;
  } else if (!try_to_write(piece)) {
    fail();
  }
  return size;
}

Output::int_type Output::overflow(int_type character) {
  const char text = traits_type::to_char_type(character);
  xsputn(&text, 1);
  return character;
}

int Output::sync() {
  const bool written = try_to_write(buffer_);
  buffer_.clear();
  if (!written) fail();
  return 0;
}

bool Output::try_to_write(std::string_view text) const {
  while (!text.empty()) {
    if (const ssize_t written = write(descriptor_, text.data(), text.size()); written >= 0) {
      text.remove_prefix(written);
    } else if (pollfd room{descriptor_, POLLOUT, 0}; errno == EAGAIN) {
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void Output::fail() const {
  throw RunFailed(tell("cannot-write-file", "cannot write {name}: {reason}", name_, system_reason(errno)));
}

}  // namespace luoshu::cli
