// A thread_local first used by a static object's destructor is destroyed too. [basic.start.term]
// leaves this case open, but a buffer made for a last line of log has to be flushed.
//
// covers: A8
// glibc: exit runs thread_local destructors once, before the statics', so a later one never runs.
// axes: link
#include "../noisy.h"

static struct Service {
  ~Service() {
    thread_local const Noisy buffer("buffer");
    std::puts("service stopped");
  }
} service;

int main() { std::puts("main returns"); }
