// All open streams: the three standard ones, which are static, and a list of the others.
//
// Lock order: the list, then a stream. The list's lock is recursive because flushing can call the
// program's code, which may open a stream.
#pragma once

#include "rt/libc/stdio/stream.h"

namespace bobbin::stdio {

extern constinit Stream standard_input asm("bobbin_stdin");
extern constinit Stream standard_output asm("bobbin_stdout");
extern constinit Stream standard_error asm("bobbin_stderr");
extern constinit List<Stream, &Stream::links> opened_streams;
extern constinit StreamLock stream_list_lock;

// Visits the newest first, as glibc does. The caller holds the list's lock.
template <class Visitor>
void for_each_stream(Visitor visit) {
  for (Stream& stream : opened_streams) visit(stream);
  visit(standard_error);
  visit(standard_output);
  visit(standard_input);
}

inline bool is_standard(const Stream& stream) {
  return &stream == &standard_input || &stream == &standard_output || &stream == &standard_error;
}

}  // namespace bobbin::stdio
