// The library for the web page, which runs it in a worker.

#include <luoshu/json.hpp>

// The answer lasts until the next call.
extern "C" const char* luoshu_call(const char* request, void (*on_progress)(double share)) {
  static std::string response;
  const auto report = [&](const luoshu::Progress& now) {
    if (now.total > 0) on_progress(static_cast<double>(now.done) / static_cast<double>(now.total));
  };
  response = luoshu::call(request, {.on_progress = report});
  return response.c_str();
}
