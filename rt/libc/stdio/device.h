// Makes a stream on a C++ object that has the members read, write, seek and close.
#pragma once

#include <stdlib.h>

#include <new>

#include "rt/libc/stdio/open.h"

namespace bobbin::stdio {

// Copies `file` to the heap, where it lives until the stream is closed. If it has a member
// `stream`, that is set.
template <class File>
Stream* make_device_stream(const File& file, int flags) {
  struct Holder {
    Device device;
    File file;
    static File& of(void* state) { return static_cast<Holder*>(state)->file; }
  };
  void* const memory = malloc(sizeof(Holder));
  if (memory == nullptr) return nullptr;
  cookie_io_functions_t functions;
  functions.read = [](void* state, char* data, size_t size) {
    return Holder::of(state).read(data, size);
  };
  functions.write = [](void* state, const char* data, size_t size) {
    return Holder::of(state).write(data, size);
  };
  functions.seek = [](void* state, off64_t* offset, int origin) {
    return Holder::of(state).seek(*offset, origin);
  };
  functions.close = [](void* state) {
    const int result = Holder::of(state).close();
    free(state);
    return result;
  };
  const auto* const holder = new (memory) Holder{{memory, functions}, file};
  Stream* const stream = make_stream(-1, flags, &holder->device);
  if (stream == nullptr) free(memory);
  if constexpr (requires { file.stream; }) {
    if (stream != nullptr) Holder::of(memory).stream = stream;
  }
  return stream;
}

}  // namespace bobbin::stdio
