// The aligned array, sized and nothrow forms of new and delete all exist, and by default forward
// to the two aligned forms that a program replaces ([new.delete.single], [new.delete.array]),
// during thread exit too.
//
// covers: E1
// axes: link
#include <atomic>
#include <memory>
#include <new>

#include "../support.h"

namespace {

// Atomic, since a compiler may assume that operator new changes no ordinary variable.
std::atomic<int> made, freed;

struct alignas(256) Line {
  ~Line() { contents = 0; }
  int contents = 1;
};

void report() { printf("made %d, freed %d\n", made.load(), freed.load()); }

}  // namespace

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto align = static_cast<std::size_t>(alignment);
  void* block = aligned_alloc(align, (size + align - 1) / align * align);
  if (!block) throw std::bad_alloc();
  made += align == alignof(Line);
  return block;
}

void operator delete(void* block, std::align_val_t alignment) noexcept {
  freed += alignment == std::align_val_t{alignof(Line)};
  free(block);
}

int main() {
  in_thread([] {
    thread_local const std::unique_ptr<Line> one(new Line);
    thread_local const std::unique_ptr<Line[]> many(new Line[3]);
    thread_local const std::unique_ptr<Line[]> maybe(new (std::nothrow) Line[2]);
    report();
  });
  report();
}
