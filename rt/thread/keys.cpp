// pthread keys and C11's tss. key_table.h has the idea.
#include <errno.h>
#include <pthread.h>
#include <threads.h>

#include "rt/base/export.h"
#include "rt/kernel/locks.h"
#include "rt/thread/destructors.h"
#include "rt/thread/libraries.h"
#include "rt/thread/thread.h"

namespace bobbin::thread {
namespace {

using kernel::Locked;
using kernel::locks;

constinit KeyTable table;

// A key does not keep its destructor's library loaded, but a call in progress must. Under the lock,
// a destructor that has not been dropped is still mapped. Before any dlopen, all of them are.
void destroy(Key key, std::uintptr_t generation, void* value) {
  if (!loader::any_opened.load(std::memory_order_relaxed)) {
    if (const KeyDestructor destructor = table.destructor(key, generation)) destructor(value);
    return;
  }
  locks.keys.lock();
  const KeyDestructor destructor = table.destructor(key, generation);
  loader::Library* library = loader::pin_library_at(reinterpret_cast<void*>(destructor));
  locks.keys.unlock();
  if (destructor) destructor(value);
  if (library) loader::unpin(*library);
}

[[gnu::noinline]] int set_first_time(Key key, void* value) {
  if (!table.exists(key)) return EINVAL;
  return Thread::current().keys.set(table, key, value) ? 0 : ENOMEM;
}

}  // namespace

bool destroy_key_values() { return Thread::current().keys.drain(destroy); }

void drop_key_destructors(std::uintptr_t start, std::uintptr_t end) {
  const Locked locked(locks.keys);
  table.drop_destructors(start, end);
}

BOBBIN_EXPORT [[gnu::aligned(64)]] int pthread_key_create(pthread_key_t* key,
                                                          KeyDestructor destructor) noexcept {
  return kernel::with_lock(locks.keys, [=] { return table.create(*key, destructor); });
}

BOBBIN_EXPORT [[gnu::aligned(64)]] int pthread_key_delete(pthread_key_t key) noexcept {
  return kernel::with_lock(locks.keys, [=] { return table.remove(key); });
}

// These two are a dozen instructions each, and are aligned so as to be fetched at once.
BOBBIN_EXPORT [[gnu::aligned(64)]] void* pthread_getspecific(pthread_key_t key) noexcept {
  return Thread::current().keys.get(table, key);
}

BOBBIN_EXPORT [[gnu::aligned(64)]] int pthread_setspecific(pthread_key_t key,
                                                           const void* value) noexcept {
  void* stored = const_cast<void*>(value);
  return Thread::current().keys.replace(table, key, stored) ? 0 : set_first_time(key, stored);
}

BOBBIN_ALIAS(__pthread_key_create, pthread_key_create);
BOBBIN_ALIAS(__pthread_getspecific, pthread_getspecific);
BOBBIN_ALIAS(__pthread_setspecific, pthread_setspecific);

BOBBIN_EXPORT int tss_create(tss_t* key, tss_dtor_t destructor) {
  return pthread_key_create(key, destructor) == 0 ? thrd_success : thrd_error;
}

BOBBIN_EXPORT void tss_delete(tss_t key) { pthread_key_delete(key); }

BOBBIN_EXPORT void* tss_get(tss_t key) { return Thread::current().keys.get(table, key); }

BOBBIN_EXPORT int tss_set(tss_t key, void* value) {
  return pthread_setspecific(key, value) == 0 ? thrd_success : thrd_error;
}

// libgcc refers to these weakly, and calls them if __pthread_key_create exists. A weak reference
// pulls nothing from an archive, so this file brings them into a static link.
[[gnu::used]] static void link_locks_for_libgcc(pthread_mutex_t* mutex, pthread_once_t* once,
                                                void (*function)()) {
  pthread_mutex_lock(mutex);
  pthread_mutex_unlock(mutex);
  pthread_once(once, function);
}

}  // namespace bobbin::thread
