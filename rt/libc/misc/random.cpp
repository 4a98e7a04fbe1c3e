// rand and random, with glibc's sequences.
//
// The generator is additive: each word of a ring grows by the word a fixed distance behind it. The
// program may supply the ring, whose size then picks the distance. The word before the ring records
// its kind and position while it is not in use. The smallest kind is one congruential word instead.
#include <errno.h>
#include <stdlib.h>

#include <cstdint>
#include <initializer_list>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/kernel/lock.h"

namespace bobbin::misc {
namespace {

struct Kind {
  std::uint16_t bytes;
  std::uint8_t words, distance;
};
constexpr Kind kKinds[] = {{8, 0, 0}, {32, 7, 3}, {64, 15, 1}, {128, 31, 3}, {256, 63, 1}};
constexpr int kKindCount = 5;

std::uint32_t congruential(std::uint32_t value) { return value * 1103515245 + 12345; }

std::int32_t next(random_data& ring) {
  if (ring.rand_type == 0) {
    const std::uint32_t value = congruential(static_cast<std::uint32_t>(ring.state[0]));
    return ring.state[0] = static_cast<std::int32_t>(value & INT32_MAX);
  }
  const auto sum = static_cast<std::uint32_t>(*ring.fptr) + static_cast<std::uint32_t>(*ring.rptr);
  *ring.fptr = static_cast<std::int32_t>(sum);
  if (++ring.fptr == ring.end_ptr) ring.fptr = ring.state;
  if (++ring.rptr == ring.end_ptr) ring.rptr = ring.state;
  return static_cast<std::int32_t>(sum >> 1);
}

void reseed(random_data& ring, unsigned seed) {
  ring.state[0] = static_cast<std::int32_t>(seed == 0 ? 1 : seed);
  for (int at = 1; at < ring.rand_deg; ++at) {
    // Park and Miller's 16807 x mod (2^31 - 1), by Schrage's method.
    const std::int32_t before = ring.state[at - 1];
    const std::int32_t word = 16807 * (before % 127773) - 2836 * (before / 127773);
    ring.state[at] = word < 0 ? word + INT32_MAX : word;
  }
  ring.rptr = ring.state;
  ring.fptr = ring.state + ring.rand_sep;
  for (int round = 0; round < 10 * ring.rand_deg; ++round) next(ring);
}

void save_position(const random_data& ring) {
  if (!ring.state) return;
  ring.state[-1] = static_cast<std::int32_t>(ring.rptr - ring.state) * kKindCount + ring.rand_type;
}

void attach(random_data& ring, char* memory, int type, int position) {
  const Kind kind = kKinds[type];
  std::int32_t* words = reinterpret_cast<std::int32_t*>(memory) + 1;
  const int front = type == 0 ? 0 : (position + kind.distance) % kind.words;
  ring = {words + front, words + position,  words, type, kind.words,
          kind.distance, words + kind.words};
}

constinit kernel::Lock lock;

// The process's generator. The caller holds the lock.
random_data& shared() {
  static constinit std::int32_t memory[32] = {};
  static constinit random_data ring = {};
  if (!ring.state) initstate_r(1, reinterpret_cast<char*>(memory), sizeof memory, &ring);
  return ring;
}

// Returns the memory that was in use before, or null if `change` fails.
char* switch_shared(auto change) {
  const kernel::Locked locked(lock);
  char* before = reinterpret_cast<char*>(shared().state - 1);
  return change(&shared()) == 0 ? before : nullptr;
}

}  // namespace

BOBBIN_EXPORT int random_r(random_data* ring, std::int32_t* result) noexcept {
  *result = next(*ring);
  return 0;
}

BOBBIN_EXPORT int srandom_r(unsigned seed, random_data* ring) noexcept {
  reseed(*ring, seed);
  return 0;
}

BOBBIN_EXPORT int initstate_r(unsigned seed, char* memory, size_t size,
                              random_data* ring) noexcept {
  if (size < kKinds[0].bytes) return kernel::fail(EINVAL);
  int type = kKindCount - 1;
  while (size < kKinds[type].bytes) --type;
  save_position(*ring);
  attach(*ring, memory, type, 0);
  reseed(*ring, seed);
  save_position(*ring);
  return 0;
}

BOBBIN_EXPORT int setstate_r(char* memory, random_data* ring) noexcept {
  save_position(*ring);
  const std::int32_t saved = *reinterpret_cast<std::int32_t*>(memory);
  const int type = saved % kKindCount;
  const int position = saved / kKindCount;
  if (saved < 0 || (position != 0 && position >= kKinds[type].words)) return kernel::fail(EINVAL);
  attach(*ring, memory, type, position);
  return 0;
}

BOBBIN_EXPORT long random() noexcept {
  const kernel::Locked locked(lock);
  return next(shared());
}

BOBBIN_EXPORT int rand() noexcept { return static_cast<int>(random()); }

BOBBIN_EXPORT void srandom(unsigned seed) noexcept {
  const kernel::Locked locked(lock);
  reseed(shared(), seed);
}
BOBBIN_ALIAS(srand, srandom);

BOBBIN_EXPORT char* initstate(unsigned seed, char* memory, size_t size) noexcept {
  return switch_shared([=](random_data* ring) { return initstate_r(seed, memory, size, ring); });
}

BOBBIN_EXPORT char* setstate(char* memory) noexcept {
  return switch_shared([=](random_data* ring) { return setstate_r(memory, ring); });
}

// Eleven bits from one congruential step, and ten from each of two more.
BOBBIN_EXPORT int rand_r(unsigned* seed) noexcept {
  unsigned result = 0;
  for (const unsigned range : {2048U, 1024U, 1024U}) {
    *seed = congruential(*seed);
    result = result * range + (*seed >> 16) % range;
  }
  return static_cast<int>(result);
}

}  // namespace bobbin::misc
