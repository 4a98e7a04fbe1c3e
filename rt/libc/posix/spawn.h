// Starting a program in a new process.
#pragma once

#include <spawn.h>

// One step for the child to take before it executes the program. <spawn.h> leaves this incomplete.
struct __spawn_action {
  enum class Kind { kOpen, kClose, kCloseFrom, kCopy, kChdir, kFchdir, kTakeTerminal };

  Kind kind;
  int fd = -1;
  int source = -1;       // kCopy
  char* path = nullptr;  // kOpen, kChdir; from malloc
  int flags = 0;         // kOpen
  mode_t mode = 0;       // kOpen
};
