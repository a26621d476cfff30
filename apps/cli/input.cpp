#include "cli/input.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "cli/console.hpp"

namespace luoshu::cli {

Input::Input(const std::string& path, Output& answers) : name_(path == "-" ? "stdin" : path), buffer_(1 << 16, '\0') {
  std::error_code ignored;
  if (path != "-" && std::filesystem::is_directory(path, ignored))
    throw BadInput(tell("input-is-folder", "{name} is a folder, not a grid file", path));
  descriptor_ = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY);
  if (descriptor_ < 0)
    throw BadInput(tell("cannot-open-file", "cannot open {name}: {reason}", name_, system_reason(errno)));
  stream_.exceptions(std::ios::badbit);
  stream_.tie(&answers.stream());
}

Input::~Input() { close(descriptor_); }

bool Input::is_ready_within(int milliseconds) const {
  pollfd arrival{descriptor_, POLLIN, 0};
  return poll(&arrival, 1, milliseconds) > 0;
}

std::streamsize Input::showmanyc() {
  if (!is_ready_within(0)) return 0;
  return underflow() == traits_type::eof() ? -1 : egptr() - gptr();
}

Input::int_type Input::underflow() {
  constexpr int kSilence = 500;
  if (ended_ || (on_silence && !is_ready_within(kSilence) && !on_silence())) return traits_type::eof();
  ssize_t size = 0;
  while ((size = read(descriptor_, buffer_.data(), buffer_.size())) < 0) {
    if (errno != EINTR && errno != EAGAIN)
      throw BadInput(tell("cannot-read-file", "cannot read {name}: {reason}", name_, system_reason(errno)));
    static_cast<void>(is_ready_within(-1));
  }
  setg(buffer_.data(), buffer_.data(), buffer_.data() + size);
  ended_ = size == 0;
  return ended_ ? traits_type::eof() : traits_type::to_int_type(buffer_[0]);
}

}  // namespace luoshu::cli
