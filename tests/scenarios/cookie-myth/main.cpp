// Myth: a constructor is what makes new[] store a cookie.
//
// The count is stored only if delete[] will need it: to run a non-trivial destructor, or to pass
// the size to the class's own operator delete[]. For an over-aligned type the cookie is padded, so
// that the elements stay aligned (Itanium C++ ABI, "Array operator new cookies"). arm's ABI
// fixes the cookie at 8 bytes, and there gcc does not pad it.
//
// covers: E4
// axes: compiler
#include "../support.h"
#include "../watched_arrays.h"

static volatile int side_effect;

struct Plain {
  int value;
};

struct WithConstructor {
  WithConstructor() { side_effect = 1; }
};

struct WithDestructor {
  ~WithDestructor() { side_effect = 2; }
};

struct WithSizedDelete {
  static void* operator new[](std::size_t size) { return ::operator new[](size); }
  static void operator delete[](void* block, std::size_t size) { ::operator delete[](block, size); }
};

struct alignas(64) OverAligned : WithDestructor {
  static void* operator new[](std::size_t size) {
    last_allocated = {static_cast<char*>(aligned_alloc(alignof(OverAligned), size)), size};
    return last_allocated.address;
  }
  static void operator delete[](void* block) { free(block); }
};

template <typename T>
static size_t cookie_size() {
  T* volatile array = new T[5];
  const size_t size = last_allocated.size - 5 * sizeof(T);
  delete[] array;
  return size;
}

int main() {
  show("a plain struct has a cookie", cookie_size<Plain>() != 0);
  show("with a constructor", cookie_size<WithConstructor>() != 0);
  show("with a destructor", cookie_size<WithDestructor>() != 0);
  show("with a sized operator delete[]", cookie_size<WithSizedDelete>() != 0);
  printf("aligned to 64, the cookie takes %zu bytes\n", cookie_size<OverAligned>());
}
