#include "tracer/libraries.h"

#include <linux/limits.h>

#include <algorithm>
#include <atomic>
#include <span>

#include "rt/base/align.h"
#include "rt/kernel/call.h"
#include "rt/kernel/lock.h"
#include "tracer/tracer.h"

// glibc tells debuggers where a link_map keeps the place of its static block: {bits, count,
// offset}.
extern "C" [[gnu::weak,
             gnu::visibility("default")]] const std::uint32_t _thread_db_link_map_l_tls_offset[3];

namespace bobbin::tracer::libraries {
namespace {

struct Library {
  bool contains(std::uintptr_t address) const { return address >= start && address < end; }

  std::uintptr_t start = 0;
  std::uintptr_t end = 0;
  std::size_t tls_size = 0;
  std::uint64_t tp_offset = 0;
  const link_map* map = nullptr;
  Stay stay = 0;
  std::uint32_t seen = 0;  // the number of the latest look that found it
};

// Held for a few instructions at a time, and never while calling the loader, which may hold its own
// lock when it calls us.
class SpinLock {
 public:
  void lock() {
    while (held_.exchange(1, std::memory_order_acquire) != 0) kernel::call(__NR_sched_yield);
  }
  void unlock() { held_.store(0, std::memory_order_release); }

 private:
  std::atomic<int> held_ = 0;
};

constexpr std::size_t kMostLibraries = 4096;

// The first `permanent` entries are written before there are threads, and read without the lock.
constinit SpinLock lock;
constinit std::array<Library, kMostLibraries> table;
constinit std::size_t count = 0;
constinit std::size_t permanent = 0;
constinit Stay stays = 0;
constinit std::uint32_t looks = 0;

// The thread pointers of the threads within dlopen. If others looked too, they would be taken for
// the ones that load.
constinit std::atomic<int> openings = 0;
constinit std::array<std::atomic<std::byte*>, 64> openers{};
constinit std::atomic<int> unloading_expected = 0;

std::span<Library> opened() { return {table.data() + permanent, count - permanent}; }

void for_each_module(auto visit) {
  next().dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t, void* visitor) {
        return (*static_cast<decltype(visit)*>(visitor))(*info), 0;
      },
      &visit);
}

Library measure(const dl_phdr_info& info) {
  Library library{.start = UINTPTR_MAX, .tp_offset = kNoOffset};
  for (const auto& segment : std::span(info.dlpi_phdr, info.dlpi_phnum)) {
    const std::uintptr_t start = info.dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_TLS) library.tls_size = segment.p_memsz;
    if (segment.p_type != PT_LOAD) continue;
    library.start = std::min(library.start, start);
    library.end = std::max<std::uintptr_t>(library.end, start + segment.p_memsz);
  }
  if (info.dlpi_tls_data != nullptr) {
    const auto distance = address(info.dlpi_tls_data) - address(arch::thread_pointer());
    library.tp_offset = to_value(static_cast<std::intptr_t>(distance));
  }
  return library;
}

// glibc's dlpi_tls_data says only whether this thread's DTV has the block yet, and to fill that in
// would change where it goes.
std::uint64_t glibc_tp_offset(const link_map* map) {
  constexpr arch::TlsAbi kAbi = arch::kTarget.tls;
  const auto distance =
      *to_pointer<const std::ptrdiff_t*>(to_value(map) + _thread_db_link_map_l_tls_offset[2]);
  if (distance <= 0) return kNoOffset;
  return to_value(kAbi.variant == arch::Variant::kBelowTp ? -distance : distance - kAbi.tp_bias);
}

void add(Type type, const Library& library, const dl_phdr_info& info) {
  if (count == kMostLibraries) return log::count_as_lost();
  table[count++] = library;
  const std::string_view name = info.dlpi_name != nullptr ? info.dlpi_name : "";
  if (char folder[PATH_MAX]; !name.empty() && !name.starts_with('/') &&
                             kernel::call(__NR_getcwd, +folder, sizeof folder).ok()) {
    log::append_text(folder);
    log::append_text("/");
  }
  log::append_text(name);
  log::append(type,
              {info.dlpi_addr, library.start, library.end, library.tls_size, library.tp_offset});
}

// `hint` is where the previous module was found: the table is in the loader's order.
bool mark_as_seen(const Library& library, std::size_t& hint) {
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t at = (hint + step) % count;
    if (table[at].start != library.start || table[at].end != library.end) continue;
    table[at].seen = looks;
    hint = at;
    return true;
  }
  return false;
}

// Forgets the libraries that no look from number `since` on has found.
void sweep(std::uint32_t since) {
  const kernel::Locked locked(lock);
  const std::span<Library> all = opened();
  count = permanent;
  for (const Library& library : all) {
    if (library.seen >= since) {
      table[count++] = library;
    } else {
      log::append(Type::kUnload, {library.start});
    }
  }
}

void replace_opener(std::byte* from, std::byte* to) {
  for (std::atomic<std::byte*>& opener : openers) {
    if (std::byte* expected = from; opener.compare_exchange_strong(expected, to)) return;
  }
}

// Loaded by dlopen, that is.
Library find_opened(auto matches) {
  const kernel::Locked locked(lock);
  const auto found = std::find_if(opened().begin(), opened().end(), matches);
  return found != opened().end() ? *found : Library{};
}

}  // namespace

void note_first() {
  for_each_module([](const dl_phdr_info& info) { add(Type::kPresent, measure(info), info); });
  permanent = count;
}

void look() {
  if (log::header() == nullptr) return;
  const std::uint32_t number = [] {
    const kernel::Locked locked(lock);
    return ++looks;
  }();
  std::size_t hint = 0;
  for_each_module([&](const dl_phdr_info& info) {
    Library library = measure(info);
    dl_find_object found;
    const bool ready = next()._dl_find_object(to_pointer<void*>(library.start), &found) == 0;
    const kernel::Locked locked(lock);
    // One that is not ready is in the hands of another thread's dlopen, which may yet fail.
    if (mark_as_seen(library, hint) || !ready) return;
    library.map = found.dlfo_link_map;
    library.stay = ++stays;
    library.seen = looks;
    if (_thread_db_link_map_l_tls_offset != nullptr) {
      library.tp_offset = glibc_tp_offset(library.map);
    }
    add(Type::kLoad, library, info);
  });
  sweep(number);
}

Opening::Opening() {
  catch_up_with_unloading();  // the new library may take an old one's addresses
  ++openings;
  replace_opener(nullptr, arch::thread_pointer());
}

Opening::~Opening() {
  replace_opener(arch::thread_pointer(), nullptr);
  --openings;
  look();
}

void catch_up_with_dlopen() {
  if (openings.load(std::memory_order_relaxed) == 0) return;
  if (std::find(openers.begin(), openers.end(), arch::thread_pointer()) != openers.end()) look();
}

void expect_unloading() { unloading_expected = 1; }

void catch_up_with_unloading() {
  if (unloading_expected.exchange(0) != 0) look();
}

void after_fork_in_child() { lock.unlock(); }

Stay stay_at(std::uintptr_t address) {
  catch_up_with_dlopen();
  return find_opened([&](const Library& library) { return library.contains(address); }).stay;
}

bool continues(Stay stay) {
  if (stay == 0) return true;
  look();
  return find_opened([&](const Library& library) { return library.stay == stay; }).stay != 0;
}

void* reopen(std::uintptr_t address) {
  char name[PATH_MAX] = {};
  for_each_module([&](const dl_phdr_info& info) {
    if (!measure(info).contains(address)) return;
    const std::string_view path(info.dlpi_name);
    std::copy_n(path.begin(), std::min(path.size(), sizeof name - 1), name);
  });
  return name[0] != '\0' ? next().dlopen(name, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
}

std::uintptr_t start_of(const void* handle) {
  return find_opened([&](const Library& library) { return library.map == handle; }).start;
}

TlsPlace find_in_tls(const void* object) {
  TlsPlace place;
  const auto check = [&](const Library& library) {
    const auto offset = address(object) - address(arch::thread_pointer()) -
                        static_cast<std::uintptr_t>(library.tp_offset);
    if (library.tp_offset != kNoOffset && offset < library.tls_size)
      place = {library.start, offset};
  };
  std::for_each_n(table.begin(), permanent, check);
  if (place.module == 0 && object != nullptr) {
    for_each_module([&](const dl_phdr_info& info) { check(measure(info)); });
  }
  return place;
}

}  // namespace bobbin::tracer::libraries
