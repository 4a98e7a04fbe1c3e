// A new-expression allocates by calling operator new, and then constructs. A delete-expression
// destroys, and then calls operator delete. A program that replaces the operators changes only
// where the memory comes from ([expr.new], [expr.delete]). Deleting null destroys nothing.
//
// covers: E1
// axes: compiler link
#include <new>

#include "../noisy.h"
#include "../support.h"

static bool watching;  // The C++ library may allocate for itself before and after main.

void* operator new(std::size_t size) {
  if (watching) printf("operator new for %zu object\n", size / sizeof(Noisy));
  if (void* block = malloc(size)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  if (watching && block) puts("operator delete");
  free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

int main() {
  watching = true;
  puts("== new and delete");
  const Noisy* volatile object = new Noisy("object");  // Volatile, or the pair may be elided.
  delete object;

  puts("== the same, step by step");
  void* block = operator new(sizeof(Noisy));
  object = new (block) Noisy("object");
  object->~Noisy();
  operator delete(block);

  puts("== deleting null");
  object = nullptr;
  delete object;
  watching = false;
}
