#include <cstdio>

namespace {
int calls;
struct Frame {
  ~Frame() { std::puts("frame destroyed"); }
};
}  // namespace

extern "C" int tick() {
  thread_local Frame frame;
  return ++calls;
}
