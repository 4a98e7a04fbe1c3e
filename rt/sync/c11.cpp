// The mutexes and condition variables of <threads.h>, which are POSIX's under other names.
#include <threads.h>

#include <new>

#include "rt/base/export.h"
#include "rt/sync/condition.h"
#include "rt/sync/results.h"

namespace bobbin::sync {

BOBBIN_EXPORT int mtx_init(mtx_t* mutex, int type) {
  Attributes attributes;
  if (type & mtx_recursive) attributes.kind = PTHREAD_MUTEX_RECURSIVE;
  new (mutex) Mutex(attributes);
  return thrd_success;
}

BOBBIN_EXPORT void mtx_destroy(mtx_t* /*mutex*/) {}
BOBBIN_EXPORT int mtx_lock(mtx_t* mutex) { return c11_result(as<Mutex>(mutex).lock()); }
BOBBIN_EXPORT int mtx_trylock(mtx_t* mutex) { return c11_result(as<Mutex>(mutex).try_lock()); }
BOBBIN_EXPORT int mtx_unlock(mtx_t* mutex) { return c11_result(as<Mutex>(mutex).unlock()); }

BOBBIN_EXPORT int cnd_init(cnd_t* condition) {
  new (condition) Condition(Attributes());
  return thrd_success;
}

BOBBIN_EXPORT void cnd_destroy(cnd_t* condition) { as<Condition>(condition).destroy(); }

BOBBIN_EXPORT int cnd_wait(cnd_t* condition, mtx_t* mutex) {
  return c11_result(as<Condition>(condition).wait(as<Mutex>(mutex)));
}

BOBBIN_EXPORT int cnd_signal(cnd_t* condition) {
  as<Condition>(condition).wake(1);
  return thrd_success;
}

BOBBIN_EXPORT int cnd_broadcast(cnd_t* condition) {
  as<Condition>(condition).wake(kernel::kEveryone);
  return thrd_success;
}

}  // namespace bobbin::sync
