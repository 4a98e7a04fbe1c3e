#include "tracer/tracer.h"

#include "tracer/libraries.h"

namespace bobbin::tracer {
namespace {

constinit Next functions{};
constinit bool started = false;

void remove_setting(const char* value, std::string_view name) {
  char** kept = environ;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (*entry + name.size() + 1 != value) *kept++ = *entry;
  }
  *kept = nullptr;
}

// The log and this library are both named /proc/PID/fd/N, after descriptors of the command's.
void leave_environment(char* log_path) {
  remove_setting(log_path, kLogVariable);
  char* preloads = find_setting("LD_PRELOAD");
  const std::string_view log(log_path);
  if (preloads == nullptr || !std::string_view(preloads).starts_with({log_path, log.rfind('/')})) {
    return;
  }
  const std::string_view list(preloads);
  const std::size_t colon = list.find(':');
  if (colon == std::string_view::npos) return remove_setting(preloads, "LD_PRELOAD");
  __builtin_memmove(preloads, preloads + colon + 1, list.size() - colon);
}

void start() {
#define BOBBIN_FIND(name) \
  functions.name = reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name));
  if (functions.dlopen == nullptr) {
    BOBBIN_NEXT_FUNCTIONS(BOBBIN_FIND)
  }
#undef BOBBIN_FIND
  if (environ == nullptr) return;  // a call from .preinit_array
  started = true;
  char* log_path = find_setting(kLogVariable);
  if (log_path == nullptr || !log::open(log_path)) return;
  leave_environment(log_path);
  libraries::note_first();
  record(Type::kStart, 0, functions.pthread_self());
}

[[gnu::constructor]] void start_at_the_latest() { next(); }

}  // namespace

const Next& next() {
  if (!started) start();
  return functions;
}

Index record_event(Type type, const Values& values) {
  next();
  libraries::catch_up_with_dlopen();
  return log::append(type, values);
}

char* find_setting(std::string_view name) {
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    if (std::string_view(*entry).starts_with(name) && (*entry)[name.size()] == '=') {
      return *entry + name.size() + 1;
    }
  }
  return nullptr;
}

}  // namespace bobbin::tracer
