// Error messages in the GNU style (<error.h>).
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/stdio/message.h"
#include "rt/thread/cancel.h"

// <error.h> is not included, because it defines these functions inline.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] void (*error_print_progname)() = nullptr;
[[gnu::weak, gnu::visibility("default")]] unsigned error_message_count = 0;
[[gnu::weak, gnu::visibility("default")]] int error_one_per_line = 0;
}

namespace {

struct Place {
  const char* file;
  unsigned line;
};

bool repeats_last(Place place) {
  static constinit Place last{};
  const bool same_file =
      place.file == last.file ||
      (place.file != nullptr && last.file != nullptr && strcmp(place.file, last.file) == 0);
  const bool repeats = same_file && place.line == last.line;
  last = place;
  return repeats;
}

void write_message(int cause, const Place* place, const char* format, va_list list) {
  const bobbin::thread::CancelDisabled message_stays_whole;
  fflush(stdout);
  bobbin::stdio::Message message;
  if (error_print_progname != nullptr) {
    error_print_progname();
  } else {
    message.add("%s:%s", program_invocation_name, place == nullptr ? " " : "");
  }
  if (place != nullptr) {
    place->file != nullptr ? message.add("%s:%u: ", place->file, place->line) : message.add(" ");
  }
  message.add_list(format, list);
  if (cause != 0) message.add(": %s", strerror(cause));
  message.add("\n");
  message.flush();
  ++error_message_count;
}

void report(int status, int cause, const Place* place, const char* format, va_list list) {
  if (place != nullptr && error_one_per_line != 0 && repeats_last(*place)) return;
  write_message(cause, place, format, list);
  if (status != 0) exit(status);
}

}  // namespace

BOBBIN_EXPORT void error(int status, int cause, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, report(status, cause, nullptr, format, list));
}

BOBBIN_EXPORT void error_at_line(int status, int cause, const char* file, unsigned line,
                                 const char* format, ...) {
  const Place place{file, line};
  BOBBIN_WITH_VA_LIST(format, report(status, cause, &place, format, list));
}
