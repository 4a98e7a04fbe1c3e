// The floating-point rounding mode, which printf and strtod honour.
//
// fegetround belongs to libm, and finding the mode by a trial sum would raise the inexact flag in
// a program that may be about to print it. So we read the control register.
#pragma once

#include <array>
#include <cstdint>

namespace bobbin::arch {

enum class Rounding : std::uint8_t { kNearest, kUpward, kDownward, kTowardZero };

inline Rounding rounding_mode() {
  using enum Rounding;
  using Modes = std::array<Rounding, 4>;
#if defined(__x86_64__) || defined(__i386__)
  std::uint16_t control = 0;
  asm volatile("fnstcw %0" : "=m"(control));
  return Modes{kNearest, kDownward, kUpward, kTowardZero}[control >> 10 & 3U];
#elif defined(__aarch64__)
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return Modes{kNearest, kUpward, kDownward, kTowardZero}[control >> 22 & 3U];
#elif defined(__arm__)
  std::uint32_t control = 0;
  asm volatile("vmrs %0, fpscr" : "=r"(control));
  return Modes{kNearest, kUpward, kDownward, kTowardZero}[control >> 22 & 3U];
#elif defined(__riscv)
  std::uint32_t control = 0;
  asm volatile("frrm %0" : "=r"(control));
  return Modes{kNearest, kTowardZero, kDownward, kUpward}[control & 3U];
#elif defined(__powerpc64__)
  std::uint64_t control = 0;
  asm volatile("mffs %0" : "=d"(control));
  return Modes{kNearest, kTowardZero, kUpward, kDownward}[control & 3U];
#elif defined(__s390x__)
  std::uint32_t control = 0;
  asm volatile("efpc %0" : "=d"(control));
  return Modes{kNearest, kTowardZero, kUpward, kDownward}[control & 3U];
#endif
}

}  // namespace bobbin::arch
