// The library for the web page, which runs it in a worker.

#include <luoshu/json.hpp>

// The answer lasts until the next call. The time left is negative while it is not known.
extern "C" const char* luoshu_call(const char* request, void (*on_progress)(double share, double seconds_left)) {
  static std::string response;
  const auto report = [&](const luoshu::Progress& now) {
    if (now.total > 0)
      on_progress(static_cast<double>(now.done) / static_cast<double>(now.total),
                  now.time_left ? now.time_left->count() : -1);
  };
  response = luoshu::call(request, {.on_progress = report});
  return response.c_str();
}
