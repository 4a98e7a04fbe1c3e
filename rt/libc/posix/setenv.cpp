// Changing the environment.
//
// Another thread may be inside getenv, or may hold a string that it returned. So neither a string
// nor an array is ever freed. The cost stays bounded: equal strings are made once, and each array
// is twice the size of the one before. `lock` orders the writers.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "rt/libc/posix/environment.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/fork_proof_lock.h"

namespace {

// The strings made so far form a tree, in which the bits of a string's hash spell the way to it.
struct Entry {
  Entry* branches[2];
  char* text() { return reinterpret_cast<char*>(this + 1); }
};

constinit posix::ForkProofLock lock;
constinit Entry* entries = nullptr;
constinit char** own_array = nullptr;
constinit std::size_t own_capacity = 0;

// The value in `entry`, if the entry defines `name`.
char* value_in(char* entry, std::string_view name) {
  std::size_t matched = 0;
  while (matched < name.size() && entry[matched] == name[matched]) ++matched;
  return matched == name.size() && entry[matched] == '=' ? &entry[matched + 1] : nullptr;
}

std::uint32_t add_to_hash(std::uint32_t hash, std::string_view text) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;  // FNV-1a
  return hash;
}

char* make_entry(std::string_view name, std::string_view value) {
  Entry** link = &entries;
  for (std::uint32_t way = add_to_hash(add_to_hash(2166136261, name), value); *link != nullptr;
       way <<= 1) {
    const char* known = value_in((*link)->text(), name);
    if (known != nullptr && known == value) return (*link)->text();
    link = &(*link)->branches[way >> 31];
  }
  auto* entry = static_cast<Entry*>(calloc(1, sizeof(Entry) + name.size() + value.size() + 2));
  if (entry == nullptr) return nullptr;
  char* end = std::copy(name.begin(), name.end(), entry->text());
  *end++ = '=';
  std::copy(value.begin(), value.end(), end);
  *link = entry;
  return entry->text();
}

// The index of the entry for `name`, or else of the null at the end.
std::size_t index_of(std::string_view name) {
  std::size_t index = 0;
  if (environ == nullptr) return 0;
  while (environ[index] != nullptr && value_in(environ[index], name) == nullptr) ++index;
  return index;
}

bool is_taken(std::size_t index) { return environ != nullptr && environ[index] != nullptr; }

// `index` comes from index_of.
int put(std::size_t index, char* entry) {
  if (is_taken(index)) {
    __atomic_store_n(&environ[index], entry, __ATOMIC_RELEASE);
    return 0;
  }
  if (index + 2 > own_capacity) {
    void* larger = calloc(2 * (index + 2), sizeof(char*));
    if (larger == nullptr) return -1;
    own_array = static_cast<char**>(larger);
    own_capacity = 2 * (index + 2);
  }
  if (environ != own_array) std::copy_n(environ, index, own_array);
  own_array[index + 1] = nullptr;
  __atomic_store_n(&own_array[index], entry, __ATOMIC_RELEASE);
  __atomic_store_n(&environ, own_array, __ATOMIC_RELEASE);
  return 0;
}

bool is_valid_name(const char* name) {
  return !posix::is_null(name) && *name != '\0' && __builtin_strchr(name, '=') == nullptr;
}

}  // namespace

BOBBIN_EXPORT int setenv(const char* name, const char* value, int replace) noexcept {
  if (!is_valid_name(name)) return kernel::fail(EINVAL);
  const kernel::Locked guard(lock);
  const std::size_t index = index_of(name);
  if (replace == 0 && is_taken(index)) return 0;
  char* entry = make_entry(name, value);
  return entry != nullptr ? put(index, entry) : -1;
}

BOBBIN_EXPORT int unsetenv(const char* name) noexcept {
  if (!is_valid_name(name)) return kernel::fail(EINVAL);
  const kernel::Locked guard(lock);
  // An inherited environment may define a name twice.
  for (std::size_t index = index_of(name); is_taken(index); index = index_of(name)) {
    for (char** slot = &environ[index]; *slot != nullptr; ++slot) {
      __atomic_store_n(slot, slot[1], __ATOMIC_RELEASE);
    }
  }
  return 0;
}

// The string itself becomes part of the environment.
BOBBIN_EXPORT int putenv(char* entry) noexcept {
  const char* equals = __builtin_strchr(entry, '=');
  if (equals == nullptr) return unsetenv(entry);
  const kernel::Locked guard(lock);
  return put(index_of({entry, static_cast<std::size_t>(equals - entry)}), entry);
}

BOBBIN_EXPORT int clearenv() noexcept {
  const kernel::Locked guard(lock);
  __atomic_store_n(&environ, nullptr, __ATOMIC_RELEASE);
  return 0;
}
