// The machine: its name, processors, memory and load.

#include "rt/libc/posix/machine.h"

#include <sched.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>

#include "rt/base/text.h"
#include "rt/kernel/memory.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"

namespace bobbin::posix {
namespace {

int processors_allowed() {
  unsigned long words[8192 / CHAR_BIT / sizeof(long)]{};
  kernel::call(__NR_sched_getaffinity, 0, sizeof words, words);
  int count = 0;
  for (const unsigned long word : words) count += std::popcount(word);
  return std::max(count, 1);
}

// Counts a list such as "0-3,8". Without /sys, our own affinity is the best guess.
int count_processors(const char* path) {
  char buffer[1024];
  std::string_view list = read_small_file(path, buffer);
  std::uint64_t count = 0;
  while (!list.empty() && list.front() != '\n') {
    const std::uint64_t first = take_number(list);
    count += (list.starts_with('-') ? take_number(list) - first : 0) + 1;
  }
  return count != 0 ? static_cast<int>(count) : processors_allowed();
}

struct sysinfo system_facts() {
  struct sysinfo facts{};
  kernel::call(__NR_sysinfo, &facts);
  return facts;
}

long pages_in(std::uint64_t units, unsigned unit_size) {
  return static_cast<long>(units * unit_size >> std::countr_zero(kernel::page_size));
}

}  // namespace

int processors_online() { return count_processors("/sys/devices/system/cpu/online"); }

int processors_configured() { return count_processors("/sys/devices/system/cpu/possible"); }

long physical_pages() {
  const struct sysinfo facts = system_facts();
  return pages_in(facts.totalram, facts.mem_unit);
}

long free_pages() {
  const struct sysinfo facts = system_facts();
  return pages_in(facts.freeram, facts.mem_unit);
}

long cache_fact(int name) {
  // The names come in threes, one for each cache, in the order L1 code, L1 data, L2, L3, L4.
  // The kernel lists the data cache first.
  const int cache = (name - _SC_LEVEL1_ICACHE_SIZE) / 3;
  const int fact = (name - _SC_LEVEL1_ICACHE_SIZE) % 3;
  constexpr char kFiles[][24] = {"size", "ways_of_associativity", "coherency_line_size"};
  Text<80> path;
  path.add("/sys/devices/system/cpu/cpu0/cache/index", cache < 2 ? 1 - cache : cache, "/",
           &kFiles[fact][0]);
  char buffer[32];
  std::string_view text = read_small_file(path.c_str(), buffer);
  const auto number = static_cast<long>(take_number(text));
  return text.starts_with('K') ? number * 1024 : number;
}

}  // namespace bobbin::posix

BOBBIN_EXPORT int get_nprocs() noexcept { return posix::processors_online(); }

BOBBIN_EXPORT int get_nprocs_conf() noexcept { return posix::processors_configured(); }

BOBBIN_EXPORT long get_phys_pages() noexcept { return posix::physical_pages(); }

BOBBIN_EXPORT long get_avphys_pages() noexcept { return posix::free_pages(); }

BOBBIN_EXPORT int sysinfo(struct sysinfo* facts) noexcept {
  return posix::forward(__NR_sysinfo, facts);
}

BOBBIN_EXPORT int getloadavg(double loads[], int count) noexcept {
  const struct sysinfo facts = posix::system_facts();
  count = std::clamp(count, 0, 3);
  for (int i = 0; i < count; ++i) {
    loads[i] = static_cast<double>(facts.loads[i]) / (1 << SI_LOAD_SHIFT);
  }
  return count;
}

BOBBIN_EXPORT int uname(utsname* names) noexcept { return posix::forward(__NR_uname, names); }

BOBBIN_EXPORT int gethostname(char* name, size_t size) noexcept {
  utsname names{};
  if (posix::forward(__NR_uname, &names) < 0) return -1;
  const size_t needed = __builtin_strlen(names.nodename) + 1;
  __builtin_memcpy(name, names.nodename, std::min(size, needed));
  return size < needed ? kernel::fail(ENAMETOOLONG) : 0;
}
