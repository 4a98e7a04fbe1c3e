// A stream on the program's own functions. Any of them may be missing, throw or be cancelled.
#include <errno.h>

#include "rt/base/export.h"
#include "rt/libc/stdio/device.h"
#include "rt/thread/guarded_call.h"

namespace bobbin::stdio {
namespace {

struct CookieFile {
  void* cookie;
  cookie_io_functions_t functions;
  Stream* stream = nullptr;

  ssize_t read(char* data, size_t size) const {
    return functions.read != nullptr ? call(functions.read, data, size) : -1;
  }
  ssize_t write(const char* data, size_t size) const {
    return functions.write != nullptr ? call(functions.write, data, size) : 0;
  }
  int seek(off64_t& offset, int origin) const {
    if (functions.seek == nullptr) return kernel::fail(ESPIPE);
    return call(functions.seek, &offset, origin) == -1 ? -1 : 0;
  }
  [[nodiscard]] int close() const { return functions.close != nullptr ? call(functions.close) : 0; }

  // Unlocks the stream if `function` does not return.
  template <class Result, class... Arguments>
  Result call(Result (*function)(void*, Arguments...), Arguments... arguments) const {
    Result result{};
    auto action = [&] { result = function(cookie, arguments...); };
    thread::guarded_call([](void* state) { (*static_cast<decltype(action)*>(state))(); }, &action,
                         [](void* lock) { static_cast<StreamLock*>(lock)->abandon_operations(); },
                         &stream->lock);
    return result;
  }
};

}  // namespace
}  // namespace bobbin::stdio

BOBBIN_EXPORT FILE* fopencookie(void* cookie, const char* mode_text,
                                cookie_io_functions_t functions) noexcept {
  using namespace bobbin::stdio;
  const std::optional<Mode> mode = parse_mode(mode_text);
  return mode ? make_device_stream(CookieFile{cookie, functions}, mode->stream_flags) : nullptr;
}
