// Lanes (see arch/vectors.h) for SSE2, AVX2 and AVX-512.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arch/vector_lanes.h"
#include "rt/base/align.h"

#define BOBBIN_AVX2 gnu::target("avx2,bmi,bmi2")
#define BOBBIN_AVX512 gnu::target("avx512bw,bmi,bmi2")

namespace bobbin::arch {

using Bytes16 [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = char;
using Bytes32 [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = char;
using Bytes64 [[gnu::vector_size(64), gnu::aligned(1), gnu::may_alias]] = char;
using Wides64 [[gnu::vector_size(64), gnu::aligned(1), gnu::may_alias]] = int;

struct Sse2Register {
  using Mask = std::uint32_t;
  static constexpr std::size_t kSize = 16;
  static constexpr std::size_t kBitsPerByte = 1;

  static Mask gather(auto flags) {
    return static_cast<Mask>(__builtin_ia32_pmovmskb128(Bytes16(flags)));
  }
};

struct Avx2Register {
  using Mask = std::uint32_t;
  static constexpr std::size_t kSize = 32;
  static constexpr std::size_t kBitsPerByte = 1;

  template <class Flags>
  [[BOBBIN_AVX2]] static Mask gather(const Flags& flags) {
    return static_cast<Mask>(__builtin_ia32_pmovmskb256(Bytes32(flags)));
  }
};

// SSE4.2 compares sixteen characters with sixteen others, each up to its first null.
struct Sse42Set {
  static constexpr std::size_t kSize = 16;

  // The index of the first character of `block` that is null, or else not a member if kInside and a
  // member if not; or kSize. Both arguments can be read for kSize bytes.
  template <bool kInside>
  [[BOBBIN_AVX2]] static std::size_t span(const char* block, const char* members) {
    constexpr int kEqualAny = 0x00;
    constexpr int kNegated = 0x10;
    const Bytes16 text = *reinterpret_cast<const Bytes16*>(block);
    const Bytes16 set = *reinterpret_cast<const Bytes16*>(members);
    if constexpr (kInside) {
      return static_cast<unsigned>(__builtin_ia32_pcmpistri128(set, text, kEqualAny | kNegated));
    } else {
      const auto member = static_cast<unsigned>(__builtin_ia32_pcmpistri128(set, text, kEqualAny));
      const bool has_null = __builtin_ia32_pcmpistriz128(set, text, kEqualAny) != 0;
      if (member != kSize || !has_null) return member;
      return static_cast<unsigned>(__builtin_ctz(Sse2Register::gather(text == 0)));
    }
  }
};

template <class Unit>
using Lanes = VectorLanes<Unit, Sse2Register>;

template <class Unit>
struct Avx2Lanes : VectorLanes<Unit, Avx2Register> {
  using Set = Sse42Set;
};

// Here comparisons give masks directly, and any instruction can be confined to a mask's units.
template <class Char>
class Avx512Lanes {
 public:
  using Unit = Char;
  using Mask = std::conditional_t<sizeof(Unit) == 1, std::uint64_t, std::uint32_t>;
  using Set = Sse42Set;
  static constexpr std::size_t kSize = 64;
  static constexpr std::size_t kCount = kSize / sizeof(Unit);
  static constexpr std::size_t kBitsPerUnit = 1;

  [[BOBBIN_AVX512]] static Mask equal(const Unit* block, Unit unit) {
    return compare<kEqual>(repeat(unit), load(block));
  }
  [[BOBBIN_AVX512]] static Mask equal_or_null(const Unit* block, Unit unit) {
    return compare<kNotEqual>(repeat(unit), load(block), not_null(block)) ^ kAll;
  }
  [[BOBBIN_AVX512]] static Mask differ(const Unit* left, const Unit* right) {
    return compare<kNotEqual>(load(left), load(right));
  }
  [[BOBBIN_AVX512]] static Mask differ_or_null(const Unit* left, const Unit* right) {
    return compare<kEqual>(load(left), load(right), not_null(left)) ^ kAll;
  }
  [[BOBBIN_AVX512]] static void fill(Unit* block, Unit unit) {
    *reinterpret_cast<Bytes64*>(block) = repeat(unit);
  }

  [[BOBBIN_AVX512]] static Mask differ_first(const Unit* left, const Unit* right,
                                             std::size_t count) {
    return compare<kNotEqual>(load_first(left, count), load_first(right, count));
  }
  [[BOBBIN_AVX512]] static void fill_first(Unit* block, Unit unit, std::size_t count) {
    __builtin_ia32_storedquqi512_mask(reinterpret_cast<Memory*>(block), repeat(unit), bytes(count));
  }

  // Once a copy no longer fits in the first-level cache, `rep movsb` wins, since it need not read
  // the lines that it overwrites. Every processor for which we choose AVX-512 has the fast kind.
  static bool copy_lines(char* to, const char* from, std::size_t size) {
    if (size < 16 * kKiB || address(to) - address(from) + size < 2 * size) [[likely]] {
      return false;
    }
    asm volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
    return true;
  }

 private:
#ifdef __clang__
  using Memory [[gnu::vector_size(64)]] = char;
#else
  using Memory = char;
#endif
  static constexpr int kEqual = 0;  // predicates of vpcmp
  static constexpr int kNotEqual = 4;
  static constexpr auto kAll = static_cast<Mask>(~std::uint64_t{0} >> (64 - kCount));

  [[BOBBIN_AVX512]] static std::uint64_t bytes(std::size_t count) {
    return __builtin_ia32_bzhi_di(~std::uint64_t{0}, count * sizeof(Unit));
  }
  [[BOBBIN_AVX512]] static Bytes64 load(const Unit* block) {
    return *reinterpret_cast<const Bytes64*>(block);
  }
  [[BOBBIN_AVX512]] static Bytes64 load_first(const Unit* block, std::size_t count) {
    return __builtin_ia32_loaddquqi512_mask(reinterpret_cast<const Memory*>(block), Bytes64{},
                                            bytes(count));
  }
  [[BOBBIN_AVX512]] static Bytes64 repeat(Unit unit) {
    if constexpr (sizeof(Unit) == 1) return Bytes64{} + static_cast<char>(unit);
    return Bytes64(Wides64{} + int{unit});
  }
  template <int kPredicate>
  [[BOBBIN_AVX512]] static Mask compare(Bytes64 left, Bytes64 right, Mask among = kAll) {
    if constexpr (sizeof(Unit) == 1) {
      return __builtin_ia32_cmpb512_mask(left, right, kPredicate, among);
    } else {
      return __builtin_ia32_cmpd512_mask(Wides64(left), Wides64(right), kPredicate,
                                         static_cast<std::uint16_t>(among));
    }
  }
  [[BOBBIN_AVX512]] static Mask not_null(const Unit* block) {
    return compare<kNotEqual>(load(block), Bytes64{});
  }
};

}  // namespace bobbin::arch
