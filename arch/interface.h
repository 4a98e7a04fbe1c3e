// What the runtime asks of a port. Each arch/<target>/port.h includes this file, defines the inline
// functions declared here, and adds these, whose types or values are its own:
//
//   kTarget                    its entry of arch/targets.h
//   kTcbBelow, kTcbAbove       bytes before and after `TP - tp_bias` that compiled code may read
//   kActionHasRestorer         whether the kernel's struct sigaction has an sa_restorer field
//   kMinimumStack              PTHREAD_STACK_MIN
//   program_counter(context)   a reference to the saved program counter in a ucontext_t
//
// The routines named bobbin_* are the port's assembly. It also supplies `_start`, which passes the
// initial stack pointer to `__bobbin_start`; `__sigsetjmp` and its two short forms, which save the
// registers, the stack pointer first, and jump to `bobbin_finish_setjmp`; and, in tls_entry.cpp,
// `__tls_get_addr` under the names and calling conventions that its compilers use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bobbin::arch {

// What the kernel tells a new process about the machine.
struct Platform {
  std::uintptr_t canary;
  std::uintptr_t hwcap;
  std::uintptr_t hwcap2;
  const char* name;  // AT_PLATFORM; may be null
};

using Main = int (*)(int argc, char** argv, char** environment);
using Restorer = void (*)();

// Returns the result, or an error number negated.
inline long syscall(long number, long a, long b, long c, long d, long e, long f);

inline std::byte* thread_pointer();
inline bool set_thread_pointer(std::byte* tp);

// Writes the words near a new thread's TP that compiled code reads, such as the stack canary.
inline void fill_tcb(std::byte* tp, const Platform& platform);

// Tells the processor that this is a spin loop.
inline void relax();

// The code that a signal handler with these SA_* flags returns to, or null for the kernel's own.
inline Restorer restorer_for(unsigned long flags);

// Asks an ifunc resolver which function to use.
inline std::uintptr_t call_resolver(std::uintptr_t resolver, const Platform& platform);

// Jumps to a program's entry point as the kernel would.
[[noreturn]] inline void enter_program(std::uintptr_t entry, std::uintptr_t* stack);

// Finds `main` among the first six arguments that glibc's crt1.o gives to __libc_start_main.
inline Main main_among(void* const (&arguments)[6]);

// Fills the two words of a TLS descriptor, and reads the addend that a REL target keeps there.
inline void write_descriptor(std::uintptr_t* slot, void (*resolver)(), std::uintptr_t argument);
inline std::uintptr_t descriptor_addend(const std::uintptr_t* slot, bool has_symbol);

// Fills the private variables from which libm reads the CPU's features (arch/<target>/libm.cpp).
// Weak, because a static program that does not use them should not pay for them.
[[gnu::weak, gnu::visibility("hidden")]] void describe_cpu(const Platform& platform);

#pragma GCC visibility push(hidden)
extern "C" {

// Calls `entry(argument)` in a new task on `stack` (the high end, aligned to 16), and ends that
// task with the result. Its frame is the outermost for unwinders. Returns the id or -error.
long bobbin_clone(int (*entry)(void*), void* stack, long flags, void* argument, void* parent_tid,
                  void* tp, void* child_tid);

// Makes the system call {number, six arguments}, unless `*stop` is not zero: then it goes to
// `bobbin_window_abort`, which returns -ECANCELED. From `bobbin_window_begin`, before the test, up
// to `bobbin_window_end`, right after the system call instruction, a jump there is also valid.
long bobbin_syscall_unless(const void* stop, const long* call);
void bobbin_window_begin();
void bobbin_window_end();
void bobbin_window_abort();

// Restores the registers that __sigsetjmp saved, and makes it return `value`.
[[noreturn]] void bobbin_jump(void* buffer, int value);

// Descriptor resolvers. Each returns an offset from TP and keeps every other register.
void bobbin_descriptor_constant();   // the argument is the offset
void bobbin_descriptor_dtv();        // the argument points to a tls::Index
void bobbin_descriptor_undefined();  // the argument is the address: an undefined weak symbol's

}  // extern "C"
#pragma GCC visibility pop

}  // namespace bobbin::arch
