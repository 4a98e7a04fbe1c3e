// Linked into every checked program and library, as its crti.o.
//
// A new object may be made in the storage of a destroyed one, so we must see placement new.
// include/new keeps the library's definitions from being inlined, and these replace them.
#include <cstddef>

extern "C" [[gnu::visibility("default")]] void __bobbin_placed(void* where);

void* operator new(std::size_t /*size*/, void* where) noexcept {
  __bobbin_placed(where);
  return where;
}

void* operator new[](std::size_t /*size*/, void* where) noexcept {
  __bobbin_placed(where);
  return where;
}
