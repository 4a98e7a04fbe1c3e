// Built three times: with initial-exec TLS, with ordinary TLS, and with a block too big for the
// reserve. BLOCK_SIZE comes from the build.
#include "tests/stress/plugin.h"

namespace bobbin::stress {
namespace {

const Entry lifetime;
constinit thread_local Cell cell;
constinit thread_local volatile char block[BLOCK_SIZE] = {};

}  // namespace

extern "C" constinit const Plugin plugin = {
    .generation = [] { return lifetime.number(); },
    .cell = []() -> Cell& {
      block[BLOCK_SIZE - 1] = 1;  // A page for the runtime to take back.
      return cell;
    },
    .object =
        [] {
          thread_local const Entry object;
          return object.number();
        },
};

}  // namespace bobbin::stress
