#include "tracer/log.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>

#include "rt/kernel/memory.h"
#include "tracer/tracer.h"

namespace bobbin::tracer::log {
namespace {

// The log is mapped piece by piece, to leave the program its address space. No descriptor stays
// open in between, for the program to close or to stumble over.
constexpr Index kChunkRecords = 1 << 16;
constexpr std::size_t kChunkBytes = kChunkRecords * sizeof(Record);

constinit char file_name[64] = {};
constinit std::atomic<Record*> chunks[kCapacity / kChunkRecords] = {};
constinit Index process = 0;

Record* map_chunk(Index number) {
  const kernel::Result file = kernel::call(__NR_openat, AT_FDCWD, +file_name, O_RDWR | O_CLOEXEC);
  if (!file.ok()) return nullptr;
  const kernel::Result memory = kernel::mmap(nullptr, kChunkBytes, PROT_READ | PROT_WRITE,
                                             MAP_SHARED, static_cast<int>(file.value()),
                                             std::int64_t{number} * std::int64_t{kChunkBytes});
  kernel::call(__NR_close, file.value());
  if (!memory.ok()) return nullptr;
  auto* chunk = reinterpret_cast<Record*>(memory.value());
  Record* winner = nullptr;
  if (chunks[number].compare_exchange_strong(winner, chunk)) return chunk;
  kernel::unmap(chunk, kChunkBytes);
  return winner;
}

Record* place(Index index) {
  Record* chunk = chunks[index / kChunkRecords].load(std::memory_order_acquire);
  if (chunk == nullptr) chunk = map_chunk(index / kChunkRecords);
  return chunk != nullptr ? chunk + index % kChunkRecords : nullptr;
}

std::uint64_t now() {
  timespec time{};
  next().clock_gettime(CLOCK_MONOTONIC, &time);
  return to_value(time.tv_sec) * 1'000'000'000 + to_value(time.tv_nsec);
}

void complete(Record& record, Type type) { __atomic_store(&record.type, &type, __ATOMIC_RELEASE); }

}  // namespace

bool open(const char* path) {
  const std::string_view name(path);
  if (name.size() >= sizeof file_name) return false;
  std::copy(name.begin(), name.end(), file_name);
  if (place(0) == nullptr) return false;
  header()->length = 1;
  return true;
}

Header* header() { return reinterpret_cast<Header*>(chunks[0].load(std::memory_order_relaxed)); }

Index length() { return header() ? __atomic_load_n(&header()->length, __ATOMIC_RELAXED) : 0; }

Index append(Type type, const Values& values) {
  if (header() == nullptr) return 0;
  const Index index =
      length() < kCapacity ? __atomic_fetch_add(&header()->length, 1, __ATOMIC_RELAXED) : kCapacity;
  Record* record = index < kCapacity ? place(index) : nullptr;
  if (record == nullptr) {
    count_as_lost();
    return 0;
  }
  *record = {Type::kNothing, process, to_value(arch::thread_pointer()), now(), values};
  complete(*record, type);
  return index;
}

void append_text(std::string_view text) {
  while (!text.empty()) {
    Values piece{};
    const std::size_t count = std::min(text.size(), sizeof piece);
    __builtin_memcpy(piece.data(), text.data(), count);
    append(Type::kText, piece);
    text.remove_prefix(count);
  }
}

void withdraw(Index index) {
  if (index != 0) complete(*place(index), Type::kNothing);
}

void count_as_lost() {
  if (header() != nullptr) __atomic_fetch_add(&header()->lost, 1, __ATOMIC_RELAXED);
}

const Values& values_at(Index index) { return place(index)->values; }

void become_process(Index fork) { process = fork; }
bool in_first_process() { return process == 0; }

}  // namespace bobbin::tracer::log
