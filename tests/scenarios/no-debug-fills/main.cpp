// Myth: delete overwrites the pointer with 0x8123, and fresh memory reads 0xCD between fences of
// 0xFD.
//
// Those are features of MSVC and its debug heap. Here the pointer keeps its bits, and nothing is
// filled in; `bobbin check` offers the fills. C++ may not look at uninitialised bytes, so this
// program has the kernel copy them through a pipe.
//
// covers: E6
// checked: The checking runtime does fill its blocks.
#include <malloc.h>

#include <cstring>

#include "../support.h"

static bool is_filled_with(unsigned char fill, const char* bytes, size_t size) {
  int ends[2];
  unsigned char copy[64];
  if (size > sizeof copy) size = sizeof copy;
  require(pipe(ends) == 0 && write(ends[1], bytes, size) > 0 && read(ends[0], copy, size) > 0,
          "copy through a pipe");
  size_t matches = 0;
  for (size_t i = 0; i < size; i++) matches += copy[i] == fill;
  return matches == size;
}

int main() {
  constexpr size_t kSize = 1001;  // Odd, so that the block has spare bytes at its end.
  char* volatile block = new char[kSize];
  show("fresh memory reads 0xCD", is_filled_with(0xCD, block, kSize));
  show("a fence of 0xFD follows it",
       is_filled_with(0xFD, block + kSize, malloc_usable_size(block) - kSize));
  delete[] block;

  static int* pointer = new int(1);
  uintptr_t before = 0;
  uintptr_t after = 0;
  std::memcpy(&before, &pointer, sizeof pointer);
  delete pointer;
  std::memcpy(&after, &pointer, sizeof pointer);
  show("delete changes the pointer", after != before);
}
