// The shared runtime has no unwinder of its own: a second copy cannot resume from the landing pads
// of the first. It borrows the process's, libgcc_s.so.1, and loads that when it is first needed.
#include <dlfcn.h>

#include "loader/error.h"
#include "loader/lookup.h"
#include "loader/open.h"
#include "loader/session.h"
#include "rt/kernel/fatal.h"
#include "rt/thread/libraries.h"

namespace bobbin::loader {
namespace {

// For functions that we only pass on. Their arguments differ between targets, but fit in six words.
using Forwarded = long (*)(long, long, long, long, long, long);

struct Libgcc {
  Unwinder unwinder;
  decltype(&_Unwind_Resume) resume;
  Forwarded personality;
  Forwarded get_ip;
  Forwarded get_register;
};

constinit Libgcc functions = {};
constinit std::atomic<bool> loaded = false;

template <class Function>
void find(Library& library, const char* name, Function& function, bool required = true) {
  const Definition found = lookup({library.scope}, {elf::Name(name), nullptr, true});
  if (!found && required) kernel::fatal("libgcc_s.so.1 lacks ", name);
  if (found) function = reinterpret_cast<Function>(found.address());
}

[[gnu::noinline]] void load() {
  const Session session;
  Library* library = open("libgcc_s.so.1", RTLD_NOW | RTLD_NODELETE, *libraries.program);
  if (!library) kernel::fatal("cannot unwind without libgcc_s.so.1: ", last_error.view());
  if (loaded.load(std::memory_order_relaxed)) return;
  find(*library, "_Unwind_ForcedUnwind", functions.unwinder.forced_unwind);
  find(*library, "_Unwind_GetCFA", functions.unwinder.frame_address);
  find(*library, "_Unwind_Backtrace", functions.unwinder.backtrace);
  find(*library, "_Unwind_Resume", functions.resume);
  find(*library, "__gcc_personality_v0", functions.personality);
  find(*library, "_Unwind_GetIP", functions.get_ip, false);
  find(*library, "_Unwind_VRS_Get", functions.get_register, !functions.get_ip);
  // libgcc fills a table of register sizes at its first unwind. Its personality routine needs that
  // even if the exception was thrown by a copy that the program has linked statically.
  functions.unwinder.backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
  loaded.store(true, std::memory_order_release);
}

const Libgcc& libgcc() {
  if (!loaded.load(std::memory_order_acquire)) load();
  return functions;
}

}  // namespace

Unwinder unwinder() { return libgcc().unwinder; }

// For the landing pad in rt/thread/guarded_call.c. Both names stay private to the runtime.
long personality(long a, long b, long c, long d, long e, long f) asm("__gcc_personality_v0");
long personality(long a, long b, long c, long d, long e, long f) {
  return libgcc().personality(a, b, c, d, e, f);
}

void resume(_Unwind_Exception* exception) asm("_Unwind_Resume");
void resume(_Unwind_Exception* exception) { functions.resume(exception); }

// For backtrace. <unwind.h> makes _Unwind_GetIP a call of one of these, as the target's ABI has it.
long get_ip(long context) asm("_Unwind_GetIP");
long get_ip(long context) { return functions.get_ip(context, 0, 0, 0, 0, 0); }

long get_register(long a, long b, long c, long d, long e) asm("_Unwind_VRS_Get");
long get_register(long a, long b, long c, long d, long e) {
  return functions.get_register(a, b, c, d, e, 0);
}

}  // namespace bobbin::loader
