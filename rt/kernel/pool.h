// Memory for the runtime's own bookkeeping.
//
// A program may replace malloc, and its malloc may use TLS, keys or dlopen. So nothing that
// implements those goes through malloc. The pool needs no TLS and takes only its own lock.
#pragma once

#include <cstddef>
#include <new>

namespace bobbin::kernel {

// Zeroed memory, aligned for any scalar, or null. The caller remembers the size.
void* allocate(std::size_t size);
void deallocate(void* block, std::size_t size);

template <class T>
T* create() {
  void* block = allocate(sizeof(T));
  return block ? new (block) T() : nullptr;
}

template <class T>
void destroy(T* object) {
  object->~T();
  deallocate(object, sizeof(T));
}

}  // namespace bobbin::kernel
