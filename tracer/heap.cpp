// operator new and operator delete, for --heap.
//
// The standard forms call each other, so one expression may pass through here several times. The
// command keeps the outermost record.

#include <algorithm>
#include <atomic>
#include <new>

#include "tracer/tracer.h"

namespace bobbin::tracer {
namespace {

// A form is the sum of its traits.
enum : unsigned { kArray = 1, kDelete = 2, kSized = 4, kAligned = 8, kNothrow = 16, kForms = 32 };

constinit std::atomic<void*> originals[kForms] = {};

void* look_up(void* library, unsigned form) {
  constexpr std::string_view kSize = std::is_same_v<std::size_t, unsigned long> ? "m" : "j";
  constexpr std::string_view kOperators[] = {"_Znw", "_Zna", "_ZdlPv", "_ZdaPv"};
  char name[64] = {};
  char* end = name;
  const auto add = [&](std::string_view text) { end = std::copy(text.begin(), text.end(), end); };
  add(kOperators[form & (kArray | kDelete)]);
  if (form & kSized) add(kSize);
  if (form & kAligned) add("St11align_val_t");
  if (form & kNothrow) add("RKSt9nothrow_t");
  return dlsym(library, name);
}

// All at once and early, because dlsym would wipe out an error that the program has yet to read.
void find_originals(void* library) {
  for (unsigned form = 0; form < kForms; ++form) {
    const bool exists = form & kDelete ? !(form & kSized && form & kNothrow) : form & kSized;
    if (exists && originals[form] == nullptr) originals[form] = look_up(library, form);
  }
  dlerror();
}

[[gnu::constructor]] void find_usual_originals() { find_originals(RTLD_NEXT); }

// A C++ plugin of a C program brings its operators along, out of RTLD_NEXT's sight. The library
// that has them then stays loaded.
void* original(unsigned form, void* caller) {
  if (originals[form] == nullptr) find_usual_originals();
  Dl_info plugin{};
  if (originals[form] == nullptr) dladdr(caller, &plugin);
  for (const char* name : {"libstdc++.so.6", plugin.dli_fname}) {
    if (originals[form] != nullptr) break;
    if (void* library = next().dlopen(name, RTLD_LAZY | RTLD_NOLOAD)) find_originals(library);
  }
  return originals[form];
}

template <class Wanted, class... Types>
constexpr bool kAmong = (std::is_same_v<Wanted, Types> || ...);

template <class... Extras>
constexpr unsigned kTraits = (kAmong<std::size_t, Extras...> ? kSized : 0U) |
                             (kAmong<std::align_val_t, Extras...> ? kAligned : 0U) |
                             (kAmong<const std::nothrow_t*, Extras...> ? kNothrow : 0U);

// The compiler passes delete[] a size only if the array has a cookie. That ends in the element
// count, and is one word long unless the elements need it padded. On some 32-bit targets it is two
// words, of which the first is the element size.
std::uint64_t read_cookie(const void* block, std::size_t size, std::size_t alignment) {
  constexpr std::size_t kWord = sizeof(std::size_t);
  const auto* words = static_cast<const std::size_t*>(block);
  const auto cookie = [&](std::size_t bytes) {
    return to_value(words[bytes / kWord - 1]) << kCookieCountShift | bytes;
  };
  if (kWord == 4 && size >= 2 * kWord && to_value(words[0]) * words[1] + 2 * kWord == size) {
    return cookie(2 * kWord);
  }
  const std::size_t longest = std::min({std::max(alignment, alignof(std::max_align_t)), size,
                                        (std::size_t{1} << kCookieCountShift) - 1});
  for (std::size_t bytes = std::max(alignment, kWord); bytes <= longest; bytes *= 2) {
    const std::size_t count = words[bytes / kWord - 1];
    const std::size_t rest = size - bytes;
    if (count == 0 ? rest == 0 : rest != 0 && rest % count == 0) return cookie(bytes);
  }
  return 0;
}

// A reference is passed as a pointer is.
template <class... Extras>
void* allocate(unsigned form, void* caller, std::size_t size, Extras... extras) {
  void* function = original(form | kSized | kTraits<Extras...>, caller);
  void* block = reinterpret_cast<void* (*)(std::size_t, Extras...)>(function)(size, extras...);
  if (block != nullptr) record(Type::kNew, block, size, form, caller);
  return block;
}

template <class... Extras>
void release(unsigned form, void* caller, void* block, Extras... extras) {
  std::size_t size = 0;
  std::size_t alignment = 0;
  [[maybe_unused]] const auto note = [&]<class Extra>(Extra extra) {
    if constexpr (std::is_same_v<Extra, std::size_t>) size = extra;
    if constexpr (std::is_same_v<Extra, std::align_val_t>) alignment = std::size_t(extra);
  };
  (note(extras), ...);
  if (block != nullptr) {
    const std::uint64_t cookie = form == kArray ? read_cookie(block, size, alignment) : 0;
    record(Type::kDelete, block, size, form, caller, cookie);
  }
  void* function = original(form | kDelete | kTraits<Extras...>, caller);
  reinterpret_cast<void (*)(void*, Extras...)>(function)(block, extras...);
}

}  // namespace
}  // namespace bobbin::tracer

using namespace bobbin::tracer;
using Size = std::size_t;
using Alignment = std::align_val_t;
using Nothrow = const std::nothrow_t&;

#pragma GCC visibility push(default)
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BOBBIN_OPERATORS(NEW, DELETE, form)                                                     \
  void* NEW(Size n) { return allocate(form, BOBBIN_CALLER, n); }                                \
  void* NEW(Size n, Alignment a) { return allocate(form, BOBBIN_CALLER, n, a); }                \
  void* NEW(Size n, Nothrow t) noexcept { return allocate(form, BOBBIN_CALLER, n, &t); }        \
  void* NEW(Size n, Alignment a, Nothrow t) noexcept {                                          \
    return allocate(form, BOBBIN_CALLER, n, a, &t);                                             \
  }                                                                                             \
  void DELETE(void* p) noexcept { release(form, BOBBIN_CALLER, p); }                            \
  void DELETE(void* p, Size n) noexcept { release(form, BOBBIN_CALLER, p, n); }                 \
  void DELETE(void* p, Alignment a) noexcept { release(form, BOBBIN_CALLER, p, a); }            \
  void DELETE(void* p, Size n, Alignment a) noexcept { release(form, BOBBIN_CALLER, p, n, a); } \
  void DELETE(void* p, Nothrow t) noexcept { release(form, BOBBIN_CALLER, p, &t); }             \
  void DELETE(void* p, Alignment a, Nothrow t) noexcept { release(form, BOBBIN_CALLER, p, a, &t); }
// NOLINTEND(bugprone-macro-parentheses)

BOBBIN_OPERATORS(operator new, operator delete, 0)
BOBBIN_OPERATORS(operator new[], operator delete[], kArray)
#pragma GCC visibility pop
