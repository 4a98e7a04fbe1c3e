// All of TLS hangs from one register per thread, the thread pointer (TP).
//
// x86 cannot read a segment's base cheaply, so the first word of the control block points to
// itself, and %fs:0 (%gs:0 on i386) yields TP. The kernel holds the base. Other processors have a
// register that a program can read. Everywhere, pthread_self() is TP plus a constant.
//
// covers: B1
// link: static
// axes: compiler linker link opt
#include <sys/syscall.h>

#include "../support.h"
#include "../thread_pointer.h"

#if defined(__x86_64__)
#include <asm/prctl.h>

static void ask_the_kernel(void) {
  uintptr_t base = 0;
  syscall(SYS_arch_prctl, ARCH_GET_FS, &base);
  show("  ARCH_GET_FS gives the same as %fs:0", base == thread_pointer());
  show("  the control block points to itself", *(uintptr_t*)base == base);
}
#elif defined(__i386__)
#include <asm/ldt.h>

static void ask_the_kernel(void) {
  unsigned selector = 0;
  __asm__("mov %%gs, %0" : "=r"(selector));
  struct user_desc segment = {.entry_number = (selector & 0xffff) / 8};
  if (selector & 4) {  // The local table, which Bobbin uses under QEMU, can only be read whole.
    static uint64_t table[LDT_ENTRIES];
    syscall(SYS_modify_ldt, 0, table, sizeof table);
    const uint64_t entry = table[segment.entry_number];
    segment.base_addr = (unsigned)((entry >> 16 & 0xffffff) | entry >> 56 << 24);
  } else {
    syscall(SYS_get_thread_area, &segment);
  }
  show("  the kernel gives the same as %gs:0", segment.base_addr == thread_pointer());
  show("  the control block points to itself", *(uintptr_t*)segment.base_addr == segment.base_addr);
}
#else
static void ask_the_kernel(void) {}  // The register is all there is.
#endif

// gcc 12 has no __builtin_thread_pointer for PowerPC, where C can name the register instead.
#if defined(__powerpc64__) && !defined(__clang__)
register void* compilers_pointer __asm__("r13");
#else
#define compilers_pointer __builtin_thread_pointer()
#endif

static uintptr_t main_pointer, main_distance;

static void report(void) {
  show("  the compiler reads the same pointer", address_of(compilers_pointer) == thread_pointer());
  ask_the_kernel();
}

static void worker(void) {
  report();
  show("  it differs from main's", thread_pointer() != main_pointer);
  show("  pthread_self() is as far from it as in main",
       pthread_self() - thread_pointer() == main_distance);
}

int main(void) {
  main_pointer = thread_pointer();
  main_distance = pthread_self() - main_pointer;
  puts("main");
  report();
  puts("worker");
  in_thread(worker);
}
