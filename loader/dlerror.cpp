#include "loader/dlerror.h"

#include <dlfcn.h>

#include "loader/error.h"
#include "rt/base/export.h"

namespace bobbin::loader {
namespace {

// In TLS itself, so that reporting a lack of memory needs none.
constinit thread_local char text[Message::kCapacity + 1];
constinit thread_local bool unread = false;

}  // namespace

constinit Message last_error = Message::zeroed();

std::nullptr_t report_error() {
  unread = !last_error.empty();
  if (unread) __builtin_memcpy(text, last_error.c_str(), last_error.view().size() + 1);
  return nullptr;
}

void clear_error() { unread = false; }

BOBBIN_EXPORT char* dlerror() noexcept {
  char* message = unread ? text : nullptr;
  unread = false;
  return message;
}

}  // namespace bobbin::loader
