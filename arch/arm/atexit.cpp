// Compilers for arm register the destructors of statics under this name, with the object first.
#include "rt/base/export.h"

extern "C" int __cxa_atexit(void (*destructor)(void*), void* object, void* library);

BOBBIN_EXPORT int __aeabi_atexit(void* object, void (*destructor)(void*), void* library) {
  return __cxa_atexit(destructor, object, library);
}
