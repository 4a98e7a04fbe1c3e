// A protected function copies a secret word into its frame, and compares the two before it
// returns. Most ABIs keep that word in the thread's control block, so the runtime must fill it in
// for each thread, from the random bytes that the kernel passes in AT_RANDOM.
//
// Overflowing a buffer would be undefined. This program changes the other side of the comparison.
//
// covers: B5
// flags: -fstack-protector-all
// axes: compiler linker link
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "../support.h"
#include "../thread_pointer.h"

extern uintptr_t __stack_chk_guard __attribute__((weak));

static volatile uintptr_t* canary(void) {
  return kCanary != 0 ? (uintptr_t*)(thread_pointer() + (uintptr_t)kCanary) : &__stack_chk_guard;
}

static uintptr_t mains_canary;

static void compare_with_main(void) { show("a new thread has it too", *canary() == mains_canary); }

static void leave_quietly(int number) { _exit(128 + number); }

static void change_the_canary(void) {
  signal(SIGABRT, leave_quietly);  // No core dump,
  close(STDERR_FILENO);            // and no message.
  const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
  mprotect((void*)((uintptr_t)canary() & -page), page, PROT_READ | PROT_WRITE);
  *canary() ^= 0x100;
}

static void change_it_in_a_thread(void) { in_thread(change_the_canary); }

int main(void) {
  mains_canary = *canary();
  // One end of the word is zero, to stop string functions. Which one depends on the byte order.
  show("the canary is random", memcmp((char*)&mains_canary + 1, (char*)getauxval(AT_RANDOM) + 1,
                                      sizeof mains_canary - 2) == 0);
  in_thread(compare_with_main);
  show("a mismatch aborts", in_child(change_it_in_a_thread) == 128 + SIGABRT);
}
