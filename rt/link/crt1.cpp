// Linked into every program, together with the port's `_start`: it tells the runtime where main is.
#include <cstdint>

#include "rt/process/start.h"

extern "C" int program_main(int argc, char** argv, char** environment) asm("main");

namespace {

// The address of main itself would come from the GOT, which a static PIE has yet to relocate.
int call_main(int argc, char** argv, char** environment) {
  return program_main(argc, argv, environment);
}

}  // namespace

void __bobbin_start(std::uintptr_t* stack) { __bobbin_main(stack, call_main); }
