// Built three times: with initial-exec TLS, with ordinary TLS, and with a block too big for the
// reserve. BLOCK_SIZE comes from the build.
#include "tests/stress/plugin.h"

namespace bobbin::stress {
namespace {

const Entry lifetime;
constinit thread_local Cell cell;
constinit thread_local volatile char block[BLOCK_SIZE] = {};

long generation() { return lifetime.number(); }

Cell& own_cell() {
  block[BLOCK_SIZE - 1] = 1;  // A page for the runtime to take back.
  return cell;
}

long object() {
  thread_local const Entry entry;
  return entry.number();
}

}  // namespace

extern "C" constinit const Plugin plugin = {generation, own_cell, object};

}  // namespace bobbin::stress
