#include "cli/console.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

namespace luoshu::cli {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

// Shared with the signal handler.
std::atomic<bool> bar_is_shown = false;

Language spoken = Language::english;

// As POSIX has it, the first of these that is set decides.
std::string_view locale_of_messages() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const char* locale = std::getenv(variable); locale != nullptr && *locale != '\0') return locale;
  }
  return "";
}

void write_error(std::string_view text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

std::string clock_time(std::chrono::duration<double> time) {
  const auto seconds = static_cast<std::int64_t>(std::min(time.count(), 1e15));
  if (seconds >= 172'800) return worded(tell("days", "{days} days", seconds / 86'400));
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

void hold_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free number. Opened the wrong way round, the stream still fails when it is used.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void say(std::string_view text) {
  clear_progress();
  write_error(fmt::format("{}\n", text));
}

void choose_language(int argc, char** argv) {
  spoken = locale_of_messages().starts_with("zh") ? Language::chinese : Language::english;
  for (int i = 1; i < argc && argv[i] != std::string_view("--"); ++i) {
    const std::string word =
        argv[i] == std::string_view("--lang") && i + 1 < argc ? fmt::format("--lang={}", argv[i + 1]) : argv[i];
    if (word == "--lang=en" || word == "--lang=zh") parse(word.substr(word.find('=') + 1), spoken);
  }
}

Wording command_wording() {
  const auto as_flag = [](std::string_view name, std::string_view value) {
    std::string flag = fmt::format("--{}", name);
    std::ranges::replace(flag, '_', '-');
    return value.empty() ? flag : fmt::format("{} {}", flag, value);
  };
  return {as_flag, spoken};
}

void clear_progress() {
  if (bar_is_shown.exchange(false)) write_error(kClearLine);
}

std::function<void(const Progress&)> progress_bar() {
  return [start = std::chrono::steady_clock::now()](const Progress& progress) {
    constexpr std::uint64_t kWidth = 20;
    const auto elapsed = std::chrono::steady_clock::now() - start;
    if (elapsed < std::chrono::seconds(1)) return;
    std::string line = fmt::format("{} {}", clock_time(elapsed), worded(progress.stage.diagnostic));
    if (progress.total > 1) {
      line += fmt::format(" [{:<{}}] {}%", std::string(std::min(kWidth, kWidth * progress.done / progress.total), '#'),
                          kWidth, 100 * progress.done / progress.total);
      if (progress.time_left) line += worded(tell("time-left", ", {time} left", clock_time(*progress.time_left)));
    }
    bar_is_shown = true;
    write_error(fmt::format("{}{}", kClearLine, line));
  };
}

}  // namespace luoshu::cli
