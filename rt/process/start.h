// From `_start` to main.
//
// A static program:   _start > __bobbin_start (crt1.o) > __bobbin_main (rt/static) > main
// A dynamic program:  _start > __bobbin_start (loader), which loads and relocates everything, then
//                     the program's _start > __bobbin_main or __libc_start_main (loader) > main
//
// This file has the steps that the two share.
#pragma once

#include <cstdint>
#include <span>

#include "arch/arch.h"
#include "rt/elf/relocations.h"

extern "C" {
[[noreturn, gnu::visibility("hidden")]] void __bobbin_start(std::uintptr_t* stack);
[[noreturn, gnu::visibility("default")]] void __bobbin_main(std::uintptr_t* stack,
                                                            bobbin::arch::Main main);
}

namespace bobbin::process {

struct Arguments {
  int count;
  char** values;
  char** environment;
};

inline constinit Arguments arguments = {};

// Reads the arguments, the environment and the auxiliary vector that the kernel left at `stack`.
void read_initial_stack(std::uintptr_t* stack);

// Sets `environ` and the program's name. A copy relocation may move those, so this comes after it.
void publish_arguments();

// Calls the functions of an .init_array in order, and those of a .fini_array in reverse. Such an
// array need not be aligned: on riscv64, .preinit_array follows the last byte of .tdata.
void run_constructors(std::span<const elf::Slot> functions);
void run_destructors(std::span<const elf::Slot> functions);

[[noreturn]] void run_main(arch::Main main);

}  // namespace bobbin::process
