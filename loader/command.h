// The runtime as a command, which is how `bobbin run` starts a program that names another
// interpreter:
//
//   libbobbin.so [--argv0 NAME] [--missing] [--preload LIBRARY]... [--emulator QEMU] [--]
//   PROGRAM...
#pragma once

#include <cstdint>

#include "loader/library.h"

namespace bobbin::loader {

struct Command {
  bool given = false;  // otherwise the kernel has started us as an interpreter
  const char* program = nullptr;
  Vector<const char*> preloads;
  const char* emulator = nullptr;
  bool list_missing = false;
};

// Reads our own arguments and takes them off the initial stack, which then looks as if the kernel
// had executed the program.
bool take_command(std::uintptr_t* stack, Command& command);

// Maps the program, and makes the process answer to its name.
bool map_program(Library& program, const Command& command);

// Prints each symbol that is needed and that nothing defines. Returns whether there was any.
bool list_missing();

}  // namespace bobbin::loader
