// There are two ways to initialise a thread_local.
//
// A constant value is stored in the file's TLS image and copied into each new thread: no code
// runs, no guard is tested and nothing is registered. Any other value needs code. Every use of
// such a variable calls its wrapper, _ZTW<name>, which calls the initialiser _ZTH<name> in the
// defining file. That tests a guard, constructs, and registers the destructor with
// __cxa_thread_atexit (Itanium C++ ABI, "Thread-local initialisation").
//
// covers: A4
// axes: compiler linker
#include <cstring>

#include "../noisy.h"
#include "../segments.h"
#include "../support.h"

extern thread_local int constant;
extern thread_local Noisy dynamic;

// The compiler's own functions, under their mangled names. A weak one is null if nobody defines it.
[[gnu::weak]] void initialise_constant() asm("_ZTH8constant");
[[gnu::weak]] void initialise_dynamic() asm("_ZTH7dynamic");
extern "C" Noisy* wrapper_of_dynamic() asm("_ZTW7dynamic");

// Stands in for the C++ library's function, to show each registration on its way to the runtime.
extern "C" int __cxa_thread_atexit_impl(void (*)(void*), void*, void*);
extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* module) noexcept {
  puts("destructor registered");
  return __cxa_thread_atexit_impl(destroy, object, module);
}

const Noisy* address_of_dynamic();

int main() {
  in_thread([] {
    show("constant has an initialiser", initialise_constant != nullptr);
    printf("constant is %d\n", constant);
    show("its bytes are in the TLS image",
         std::memcmp(tls_image() + offset_in_tls(&constant), &constant, sizeof constant) == 0);
  });
  in_thread([] {
    show("dynamic has an initialiser", initialise_dynamic != nullptr);
    puts("calling the wrapper");
    const Noisy* object = wrapper_of_dynamic();
    show("a second use finds the same object, and the guard set", object == address_of_dynamic());
  });
}
