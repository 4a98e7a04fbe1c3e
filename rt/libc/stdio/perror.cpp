// Error messages in the styles of C (perror) and BSD (<err.h>).
#include <err.h>
#include <errno.h>
#include <stdlib.h>

#include "rt/base/export.h"
#include "rt/libc/stdio/message.h"

using bobbin::stdio::Message;

namespace {

void warn_with(bool with_cause, const char* format, va_list list) {
  Message message;
  message.add("%s: ", program_invocation_short_name);
  if (format != nullptr) message.add_list(format, list);
  if (with_cause) message.add("%s%m", format != nullptr ? ": " : "");
  message.add("\n");
}

}  // namespace

BOBBIN_EXPORT void perror(const char* subject) {
  const bool has_subject = subject != nullptr && *subject != '\0';
  Message().add("%s%s%m\n", has_subject ? subject : "", has_subject ? ": " : "");
}

BOBBIN_EXPORT void vwarn(const char* format, va_list list) { warn_with(true, format, list); }
BOBBIN_EXPORT void vwarnx(const char* format, va_list list) { warn_with(false, format, list); }

BOBBIN_EXPORT void verr(int status, const char* format, va_list list) {
  vwarn(format, list);
  exit(status);
}

BOBBIN_EXPORT void verrx(int status, const char* format, va_list list) {
  vwarnx(format, list);
  exit(status);
}

BOBBIN_EXPORT void warn(const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vwarn(format, list));
}

BOBBIN_EXPORT void warnx(const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vwarnx(format, list));
}

BOBBIN_EXPORT void err(int status, const char* format, ...) {
  va_list list;
  va_start(list, format);
  verr(status, format, list);
}

BOBBIN_EXPORT void errx(int status, const char* format, ...) {
  va_list list;
  va_start(list, format);
  verrx(status, format, list);
}
