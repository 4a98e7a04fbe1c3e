// Keys.
//
// A key's destructor is given the value and nothing else, so one stand-in could not tell which real
// destructor to call. There are numbered stand-ins instead, one for each different destructor.

#include <algorithm>
#include <atomic>
#include <utility>

#include "tracer/libraries.h"
#include "tracer/tracer.h"

namespace bobbin::tracer {
namespace {

using Destructor = void (*)(void*);

// Written once: `stay`, then `destructor`.
struct Slot {
  std::atomic<Destructor> destructor = nullptr;
  libraries::Stay stay = 0;
};

constexpr std::size_t kSlots = 256;
constinit Slot slots[kSlots];
constinit std::atomic<std::size_t> slots_taken = 0;

// Bobbin drops a destructor with its library, and keeps the library while the destructor runs. It
// cannot know what our stand-in stands for, so we do both. glibc does neither, and jumps to the old
// address. That call is passed on like any other: to swallow it would hide the crash that the user
// came to see.
[[gnu::noinline]] void run(void* value, const Slot& slot) {
  const Destructor destructor = slot.destructor;
  const bool careful = slot.stay != 0 && log::header()->drops_stale_destructors != 0;
  void* pin = careful ? libraries::reopen(reinterpret_cast<std::uintptr_t>(destructor)) : nullptr;
  const bool gone = !libraries::continues(slot.stay);
  record(Type::kKeyDestroy, destructor, value, gone);
  if (!(gone && careful)) destructor(value);
  if (pin != nullptr) next().dlclose(pin);
}

template <std::size_t... kNumbers>
constexpr std::array<Destructor, kSlots> make_stand_ins(std::index_sequence<kNumbers...>) {
  return {[](void* value) { run(value, slots[kNumbers]); }...};
}
constexpr auto kStandIns = make_stand_ins(std::make_index_sequence<kSlots>());

Destructor stand_in_for(Destructor destructor) {
  if (destructor == nullptr || log::header() == nullptr) return destructor;
  const libraries::Stay stay = libraries::stay_at(reinterpret_cast<std::uintptr_t>(destructor));
  for (std::size_t at = 0; at < std::min(slots_taken.load(), kSlots); ++at) {
    if (slots[at].destructor == destructor && slots[at].stay == stay) return kStandIns[at];
  }
  const std::size_t at = slots_taken++;
  if (at >= kSlots) {
    log::count_as_lost();
    return destructor;
  }
  slots[at].stay = stay;
  slots[at].destructor = destructor;
  return kStandIns[at];
}

// POSIX and C11 both return zero for success.
static_assert(thrd_success == 0);

int create(auto* function, pthread_key_t* key, Destructor destructor, void* caller) {
  const int error = function(key, stand_in_for(destructor));
  if (error == 0) record(Type::kKeyCreate, *key, key, destructor, caller);
  return error;
}

int set(auto* function, pthread_key_t key, auto* value, void* caller) {
  const int error = function(key, value);
  if (error == 0) record(Type::kKeySet, key, value, caller);
  return error;
}

}  // namespace
}  // namespace bobbin::tracer

using namespace bobbin::tracer;

BOBBIN_INTERPOSE int pthread_key_create(pthread_key_t* key, Destructor destructor) noexcept {
  return create(next().pthread_key_create, key, destructor, BOBBIN_CALLER);
}

BOBBIN_INTERPOSE int tss_create(tss_t* key, Destructor destructor) {
  return create(next().tss_create, key, destructor, BOBBIN_CALLER);
}

BOBBIN_INTERPOSE int pthread_setspecific(pthread_key_t key, const void* value) noexcept {
  return set(next().pthread_setspecific, key, value, BOBBIN_CALLER);
}

BOBBIN_INTERPOSE int tss_set(tss_t key, void* value) {
  return set(next().tss_set, key, value, BOBBIN_CALLER);
}

// Recorded first, since another thread may be given the key at once.
BOBBIN_INTERPOSE int pthread_key_delete(pthread_key_t key) noexcept {
  record(Type::kKeyDelete, key, BOBBIN_CALLER);
  return next().pthread_key_delete(key);
}

BOBBIN_INTERPOSE void tss_delete(tss_t key) {
  record(Type::kKeyDelete, key, BOBBIN_CALLER);
  next().tss_delete(key);
}
