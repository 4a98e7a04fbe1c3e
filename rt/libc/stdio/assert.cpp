// What a failed assert prints, in glibc's words.
#undef NDEBUG
#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/stdio/message.h"
#include "rt/thread/cancel.h"

namespace {

[[noreturn]] void fail(const char* file, unsigned line, const char* function, const char* before,
                       const char* cause, const char* after) {
  const bobbin::thread::CancelDisabled must_abort;
  {
    const char* const program = program_invocation_short_name;
    bobbin::stdio::Message message;
    message.add("%s%s%s:%u: %s%s%s%s%s.\n", program, *program != '\0' ? ": " : "", file, line,
                function != nullptr ? function : "", function != nullptr ? ": " : "", before, cause,
                after);
    message.flush();
  }
  abort();
}

}  // namespace

BOBBIN_EXPORT void __assert_fail(const char* condition, const char* file, unsigned line,
                                 const char* function) noexcept {
  fail(file, line, function, "Assertion `", condition, "' failed");
}

BOBBIN_EXPORT void __assert_perror_fail(int error, const char* file, unsigned line,
                                        const char* function) noexcept {
  fail(file, line, function, "Unexpected error: ", strerror(error), "");
}

BOBBIN_EXPORT void __assert(const char* condition, const char* file, int line) noexcept {
  __assert_fail(condition, file, static_cast<unsigned>(line), nullptr);
}
