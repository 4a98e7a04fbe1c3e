// The destructors of thread-local and static objects.

#include "tracer/libraries.h"
#include "tracer/tracer.h"

namespace bobbin::tracer {
namespace {

using Destructor = void (*)(void*);

void stand_in(void* index) {
  record(Type::kDestroy, index);
  const Values& values = log::values_at(static_cast<Index>(to_value(index)));
  to_pointer<Destructor>(values[0])(to_pointer<void*>(values[1]));
}

// `module` is passed on as it is. It is what keeps the real destructor's library loaded, or has the
// destructor run before that library goes.
int pass_on(auto* registrar, Index index, Destructor destructor, void* object, void* module) {
  if (index == 0) return registrar(destructor, object, module);
  const int error = registrar(stand_in, to_pointer<void*>(index), module);
  if (error != 0) log::withdraw(index);
  return error;
}

int register_local(Destructor destructor, void* object, void* module, void* caller) {
  const auto registrar = next().__cxa_thread_atexit_impl;
  const libraries::TlsPlace place = libraries::find_in_tls(object);
  const Index index =
      record(Type::kRegisterLocal, destructor, object, caller, place.module, place.offset);
  return pass_on(registrar, index, destructor, object, module);
}

int register_static(Destructor destructor, void* object, void* module, void* caller) {
  const Index index = record(Type::kRegisterStatic, destructor, object, caller);
  return pass_on(next().__cxa_atexit, index, destructor, object, module);
}

}  // namespace

BOBBIN_INTERPOSE int __cxa_thread_atexit_impl(Destructor destructor, void* object,
                                              void* module) noexcept {
  return register_local(destructor, object, module, BOBBIN_CALLER);
}

// libstdc++'s only calls the above, but then we would not learn the line that declares the
// variable.
BOBBIN_INTERPOSE int __cxa_thread_atexit(Destructor destructor, void* object,
                                         void* module) noexcept {
  return register_local(destructor, object, module, BOBBIN_CALLER);
}

BOBBIN_INTERPOSE int __cxa_atexit(Destructor destructor, void* object, void* module) noexcept {
  return register_static(destructor, object, module, BOBBIN_CALLER);
}

// The same, as one ABI spells it.
BOBBIN_INTERPOSE int __aeabi_atexit(void* object, Destructor destructor, void* module) noexcept {
  return register_static(destructor, object, module, BOBBIN_CALLER);
}

}  // namespace bobbin::tracer
