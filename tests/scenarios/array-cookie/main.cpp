// delete[] must know how many destructors to run, so new[] asks for a little more and stores the
// count before the first element (Itanium C++ ABI, "Array operator new cookies"):
//
//     | cookie: 20 | element 0 | ... | element 19 |
//     ^ allocated  ^ returned
//
// The cookie is a size_t, so it has 4 bytes on i386. On arm it has two words: the element's size,
// then the count.
//
// covers: E3
// flags: -fsized-deallocation
// axes: compiler opt
#include <cstring>

#include "../support.h"
#include "../watched_arrays.h"

static int next_id;

struct Element {
  ~Element() { printf(" %d", id); }
  int id = next_id++;
  int rest[3] = {};
};
static_assert(sizeof(Element) == 16);

int main() {
  Element* volatile array = new Element[20];
  const Block block = last_allocated;
  const size_t cookie_size = address_of(array) - address_of(block.address);
  printf("new[] asked for %#zx bytes and returned the address %zu bytes in\n", block.size,
         cookie_size);
  printf("the cookie holds");
  for (size_t offset = 0; offset < cookie_size; offset += sizeof(size_t)) {
    size_t word = 0;
    std::memcpy(&word, block.address + offset, sizeof word);
    printf(" %zu", word);
  }

  const uintptr_t allocated = address_of(block.address);
  printf("\ndelete[] destroys");
  delete[] array;
  printf("\noperator delete[] got %#zx bytes\n", last_freed.size);
  show("at the address that was allocated", address_of(last_freed.address) == allocated);
}
