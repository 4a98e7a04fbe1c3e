// What each processor's ABI says about the thread pointer (TP), written down independently of the
// runtime so that scenarios can check one against the other.
//
//   kBlockBelow  variant II: the program's TLS block ends at TP. Otherwise variant I: it follows.
//   kGap         variant I: bytes of control block between TP - kBias and the first block.
//   kBias        TP is this far past the place that it stands for.
//   kCanary      offset from TP of the stack protector's word; 0 if that is a global variable.
#pragma once

#include <stdint.h>

#if defined(__x86_64__)
#define READ_THREAD_POINTER "mov %%fs:0, %0"
enum { kBlockBelow = 1, kGap = 0, kBias = 0, kCanary = 0x28 };
#elif defined(__i386__)
#define READ_THREAD_POINTER "mov %%gs:0, %0"
enum { kBlockBelow = 1, kGap = 0, kBias = 0, kCanary = 0x14 };
#elif defined(__s390x__)
#define READ_THREAD_POINTER "ear %0, %%a0; sllg %0, %0, 32; ear %0, %%a1"
enum { kBlockBelow = 1, kGap = 0, kBias = 0, kCanary = 0x28 };
#elif defined(__aarch64__)
#define READ_THREAD_POINTER "mrs %0, tpidr_el0"
enum { kBlockBelow = 0, kGap = 16, kBias = 0, kCanary = 0 };
#elif defined(__arm__)
#define READ_THREAD_POINTER "mrc p15, 0, %0, c13, c0, 3"
enum { kBlockBelow = 0, kGap = 8, kBias = 0, kCanary = 0 };
#elif defined(__riscv)
#define READ_THREAD_POINTER "mv %0, tp"
enum { kBlockBelow = 0, kGap = 0, kBias = 0, kCanary = 0 };
#elif defined(__powerpc64__)
#define READ_THREAD_POINTER "mr %0, 13"
enum { kBlockBelow = 0, kGap = 0, kBias = 0x7000, kCanary = -0x7010 };
#else
#error "Describe this target's thread pointer here."
#endif

static inline uintptr_t thread_pointer(void) {
  uintptr_t value = 0;
  __asm__ volatile(READ_THREAD_POINTER : "=r"(value));
  return value;
}
