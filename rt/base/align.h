// Address arithmetic. Every alignment is a power of two.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bobbin {

inline constexpr std::size_t kKiB = 1024;
inline constexpr std::size_t kMiB = 1024 * kKiB;
inline constexpr bool kWideAddresses = sizeof(void*) == 8;

constexpr std::uintptr_t align_down(std::uintptr_t value, std::size_t alignment) {
  return value & ~(alignment - 1);
}

constexpr std::uintptr_t align_up(std::uintptr_t value, std::size_t alignment) {
  return align_down(value + alignment - 1, alignment);
}

// std::has_single_bit calls into libgcc on processors that cannot count bits.
constexpr bool is_power_of_two(std::uintptr_t value) {
  return value != 0 && (value & (value - 1)) == 0;
}

inline std::uintptr_t address(const volatile void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

inline std::byte* align_down(std::byte* pointer, std::size_t alignment) {
  return pointer - (address(pointer) & (alignment - 1));
}

inline std::byte* align_up(std::byte* pointer, std::size_t alignment) {
  return pointer + (-address(pointer) & (alignment - 1));
}

}  // namespace bobbin
