// The C library has no hooks. So the linker's --wrap sends a checked program's calls of its most
// used functions here, where their arguments are checked first. check.cmake finds the names in this
// file.
//
// The runtime's own calls of strlen and memchr come here too, which covers puts and printf's %s.
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "arch/vectors.h"
#include "rt/check/access.h"
#include "rt/check/export.h"
#include "rt/libc/stdio/stream.h"

extern "C" {
void* __real_memchr(const void* text, int byte, size_t size);
size_t __real_strlen(const char* text);
size_t __real_strnlen(const char* text, size_t limit);
}

// The port would take our wrappers for the functions that they wrap, and lead calls past them.
std::uintptr_t bobbin::arch::direct_entry(std::uintptr_t function) { return function; }

namespace bobbin::check {
namespace {

// The quick test needs no TLS, which does not exist yet when the loader first measures a string.
[[gnu::always_inline]] inline void touches(const void* pointer, size_t size, bool write) {
  const Word start = address(pointer);
  for (Word at = align_down(start, kGranule); at < start + size; at += kGranule) {
    if (state_at(at) == State::kUsable) continue;
    return check_range(start, size, write, __builtin_return_address(0));
  }
}

[[gnu::always_inline]] inline void reads(const void* from, size_t size) {
  touches(from, size, false);
}
[[gnu::always_inline]] inline void writes(void* to, size_t size) { touches(to, size, true); }

// The first byte comes first: the rest may lie in pages that have been taken away.
[[gnu::always_inline]] inline size_t reads_string(const char* text, size_t limit = SIZE_MAX) {
  if (limit != 0) reads(text, 1);
  const size_t length = limit == SIZE_MAX ? __real_strlen(text) : __real_strnlen(text, limit);
  reads(text, length < limit ? length + 1 : length);
  return length;
}

}  // namespace

CHECK_EXPORT void* __wrap_memcpy(void* to, const void* from, size_t size) {
  reads(from, size);
  writes(to, size);
  return memcpy(to, from, size);
}

CHECK_EXPORT void* __wrap_memmove(void* to, const void* from, size_t size) {
  reads(from, size);
  writes(to, size);
  return memmove(to, from, size);
}

CHECK_EXPORT void* __wrap_memset(void* to, int byte, size_t size) {
  writes(to, size);
  return memset(to, byte, size);
}

CHECK_EXPORT int __wrap_memcmp(const void* one, const void* other, size_t size) {
  // It stops at the first difference, and programs rely on that.
  reads(one, size != 0 ? 1 : 0);
  reads(other, size != 0 ? 1 : 0);
  return memcmp(one, other, size);
}

CHECK_EXPORT void* __wrap_memchr(const void* text, int byte, size_t size) {
  reads(text, size != 0 ? 1 : 0);
  void* found = __real_memchr(text, byte, size);
  reads(text, found ? address(found) - address(text) + 1 : size);
  return found;
}

CHECK_EXPORT size_t __wrap_strlen(const char* text) { return reads_string(text); }

CHECK_EXPORT size_t __wrap_strnlen(const char* text, size_t limit) {
  return reads_string(text, limit);
}

CHECK_EXPORT int __wrap_strcmp(const char* one, const char* other) {
  reads(one, 1);
  reads(other, 1);
  return strcmp(one, other);
}

CHECK_EXPORT char* __wrap_strcpy(char* to, const char* from) {
  const size_t size = reads_string(from) + 1;
  writes(to, size);
  return static_cast<char*>(memcpy(to, from, size));
}

CHECK_EXPORT char* __wrap_strncpy(char* to, const char* from, size_t size) {
  reads_string(from, size);
  writes(to, size);
  return strncpy(to, from, size);
}

CHECK_EXPORT char* __wrap_strcat(char* to, const char* from) {
  char* end = to + reads_string(to);
  writes(end, reads_string(from) + 1);
  memcpy(end, from, __real_strlen(from) + 1);
  return to;
}

CHECK_EXPORT ssize_t __wrap_write(int file, const void* from, size_t size) {
  const ssize_t count = write(file, from, size);
  if (count > 0) reads(from, static_cast<size_t>(count));
  return count;
}

CHECK_EXPORT ssize_t __wrap_read(int file, void* to, size_t size) {
  const ssize_t count = read(file, to, size);
  if (count > 0) writes(to, static_cast<size_t>(count));
  return count;
}

// This one is replaced outright, because std::cout calls it from inside libstdc++.
CHECK_EXPORT size_t fwrite(const void* from, size_t size, size_t count, FILE* stream) {
  reads(from, size * count);
  const stdio::Operation locked(stream);
  return fwrite_unlocked(from, size, count, stream);
}

// Compiled code writes the shadow of whatever stack it runs on.
CHECK_EXPORT int __wrap_sigaltstack(const stack_t* stack, stack_t* old) {
  const int result = sigaltstack(stack, old);
  if (result == 0 && stack && !(stack->ss_flags & SS_DISABLE)) {
    cover(address(stack->ss_sp), stack->ss_size);
  }
  return result;
}

CHECK_EXPORT int __wrap_clone(int (*start)(void*), void* top, int flags, void* argument,
                              pid_t* parent_id, void* tls, pid_t* child_id) {
  constexpr std::size_t kLikelySize = 8 * kMiB;
  if (address(top) > kLikelySize) cover(address(top) - kLikelySize, kLikelySize);
  return clone(start, top, flags, argument, parent_id, tls, child_id);
}

}  // namespace bobbin::check
