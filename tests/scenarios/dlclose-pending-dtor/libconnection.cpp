#include <cstdio>

namespace {
struct Connection {
  ~Connection() { std::puts("connection closed"); }
};
}  // namespace

extern "C" void open_connection() { thread_local Connection connection; }
