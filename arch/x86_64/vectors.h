// The choice between SSE2, AVX2 and AVX-512 (see arch/vectors.h).
//
// Only `cpuid` tells which the processor has, and in a virtual machine it traps: tens of
// microseconds, more than a short program could win back. So a process starts on SSE2 and counts
// the work that it does there. It asks once that is enough to pay for the question.
#pragma once

#include <atomic>

#include "arch/x86/cpuid.h"
#include "arch/x86_64/lanes.h"

// `flatten` draws a whole job into the function that may use the wider instructions.
#define BOBBIN_WIDEST [[BOBBIN_AVX512, gnu::flatten]]

namespace bobbin::arch {

enum : std::uint8_t { kNotAsked = 0, kSse2Size = 16, kAvx2Size = 32, kAvx512Size = 64 };

// The size of the widest lanes that both the processor and the kernel support.
[[gnu::cold]] inline std::uint8_t ask_vector_size() {
  const std::uint32_t state = has_all(cpuid(1).ecx, bit_OSXSAVE) ? saved_state() : 0;
  if (!has_all(state, kAvxState)) return kSse2Size;

  const Registers features = cpuid(7);
  if (!has_all(features.ebx, bit_AVX2 | bit_BMI | bit_BMI2)) return kSse2Size;
  // VBMI2 is not used. The processors from before it lower their clock for 64-byte vectors.
  const bool avx512 = has_all(state, kAvx512State) && has_all(features.ebx, bit_AVX512BW) &&
                      has_all(features.ecx, bit_AVX512VBMI2);
  return avx512 ? kAvx512Size : kAvx2Size;
}

// Threads race on these freely: a lost count only delays the question, and all get one answer.
inline constinit std::atomic<std::uint8_t> vector_size{kNotAsked};
inline constinit std::atomic<std::size_t> bytes_handled{0};
inline constexpr std::size_t kBytesBeforeAsking = kMiB;
inline constexpr std::size_t kBytesPerCall = 32;

template <class L>
void count_work(std::size_t units) {
  if constexpr (L::kSize == kSse2Size) {
    const std::size_t bytes = bytes_handled.load(std::memory_order_relaxed);
    if (bytes >= kBytesBeforeAsking) return;  // or threads would fight over the line for ever
    bytes_handled.store(bytes + units * sizeof(typename L::Unit), std::memory_order_relaxed);
  }
}

// Counts a call on SSE2, and passes its result on so that it can be a tail call.
[[gnu::noinline]] inline std::uintptr_t count_call(std::uintptr_t result) {
  count_work<Lanes<char>>(kBytesPerCall);
  if (bytes_handled.load(std::memory_order_relaxed) >= kBytesBeforeAsking &&
      vector_size.load(std::memory_order_relaxed) == kNotAsked) [[unlikely]] {
    vector_size.store(ask_vector_size(), std::memory_order_relaxed);
  }
  return result;
}

template <class Job, class Unit>
[[gnu::noinline, gnu::flatten]] auto run_sse2(Unit* text, auto... rest) {
  const auto result = Job::template run<Lanes<std::remove_const_t<Unit>>>(text, rest...);
  return decltype(result)(count_call(std::uintptr_t(result)));
}

template <class Job, class Unit, class... Rest>
[[BOBBIN_AVX2, gnu::noinline, gnu::flatten]] auto run_avx2(Unit* text, Rest... rest) {
  return Job::template run<Avx2Lanes<std::remove_const_t<Unit>>>(text, rest...);
}

// A value of which the compiler knows nothing before this point, so that it cannot start on it.
template <class Value>
Value from_here(Value value) {
  asm volatile("" : "+r"(value));
  return value;
}

// Every processor runs the start of this function, so no wider instruction may move up there.
template <class Job, class Unit, class... Rest>
[[BOBBIN_AVX512, gnu::flatten]] auto enter_widest(Unit* text, Rest... rest) {
  const std::uint8_t size = vector_size.load(std::memory_order_relaxed);
  if (size != kAvx512Size) [[unlikely]] {
    return size == kAvx2Size ? run_avx2<Job>(text, rest...) : run_sse2<Job>(text, rest...);
  }
  return Job::template run<Avx512Lanes<std::remove_const_t<Unit>>>(from_here(text),
                                                                   from_here(rest)...);
}

// The caller lacks the target, so the compiler makes a call of this.
template <class Job>
auto run_widest(auto... arguments) {
  return enter_widest<Job>(arguments...);
}

}  // namespace bobbin::arch
