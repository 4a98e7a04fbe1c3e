#include "../support.h"

namespace {

struct Buffer {
  ~Buffer() { puts("buffer destroyed"); }
};

struct Pool {
  Pool() {
    in_thread([] { thread_local const Buffer buffer; });
    puts("pool ready");
  }
} pool;

}  // namespace
