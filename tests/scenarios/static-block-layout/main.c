// The program's own TLS block lies next to the thread's control block (TCB):
//
//     variant II (x86, s390x)   | block | TCB        TP points at the TCB
//     variant I  (the others)   | TCB | block        TP points at, or just past, the TCB
//
// The linker works out each variable's distance from TP and writes it into the instructions
// (R_X86_64_TPOFF32 and its kin). The runtime is never told. It must reach the same number from
// the PT_TLS header alone, and use it in every thread.
//
// covers: B3
// axes: compiler linker link opt
#define _GNU_SOURCE
#include "../segments.h"
#include "../support.h"
#include "../thread_pointer.h"

__attribute__((tls_model("local-exec"))) __thread _Alignas(64) volatile char text[20] = "bobbin";

// The nearest place to the TCB that is congruent to p_vaddr modulo p_align.
static uintptr_t block_by_the_abi(void) {
  const ElfW(Phdr)* segment = tls_segment();
  const uintptr_t mask = segment->p_align - 1;
  if (kBlockBelow) {
    return thread_pointer() - segment->p_memsz - (-(segment->p_vaddr + segment->p_memsz) & mask);
  }
  return thread_pointer() - kBias + kGap + ((segment->p_vaddr - kGap) & mask);
}

static uintptr_t linkers_offset(void) { return address_of(text) - thread_pointer(); }

static uintptr_t offset_in_main;

static void report(void) {
  show("  the runtime put the block where the ABI says",
       (uintptr_t)program_module().dlpi_tls_data == block_by_the_abi());
  show("  the linker's offset leads into it", offset_in_tls(text) < tls_segment()->p_memsz);
  show("  and finds the initial value", text[0] == 'b' && text[5] == 'n');
}

static void worker(void) {
  report();
  show("  the offset is the same as in main", linkers_offset() == offset_in_main);
}

int main(void) {
  offset_in_main = linkers_offset();
  puts("main");
  report();
  puts("worker");
  in_thread(worker);
}
