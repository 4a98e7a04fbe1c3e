// operator new and delete, which tell the heap by which form a block comes and goes.
//
// If the program has replaced any of them, or malloc, we cannot know which calls belong together.
// Then each passes its call on, and the blocks count as malloc's.
#include <atomic>
#include <new>

#include "rt/base/text.h"
#include "rt/check/heap.h"
#include "rt/check/next.h"

namespace bobbin::check {
namespace {

using std::size_t;

// How the ABI spells size_t and the other parameters in a mangled name.
#define SIZE_T "?"
#define ALIGNED "St11align_val_t"
#define NOTHROW "RKSt9nothrow_t"

Text<64> mangled(std::string_view pattern) {
  Text<64> name;
  for (const char& letter : pattern) {
    name.add(letter != '?' ? std::string_view(&letter, 1) : kWideAddresses ? "m" : "j");
  }
  return name;
}

bool any_replaced() {
  bool any = is_replaced("malloc") || is_replaced("free");
  for (const char* stem : {"_Znw?", "_Zna?", "_ZdlPv", "_ZdaPv", "_ZdlPv?", "_ZdaPv?"}) {
    for (const char* rest : {"", ALIGNED, NOTHROW, ALIGNED NOTHROW}) {
      any |= is_replaced(mangled(stem).add(rest).c_str());
    }
  }
  return any;
}

bool passing_on() {
  enum : std::uint32_t { kUnknown, kNo, kYes };
  static constinit std::atomic<std::uint32_t> answer = kUnknown;
  if (answer.load(std::memory_order_relaxed) == kUnknown) answer = any_replaced() ? kYes : kNo;
  return answer.load(std::memory_order_relaxed) == kYes;
}

// Each operator has its own instance, because each has its own `Name`.
template <class Result, class Name, class... Arguments>
Result pass_on(Name name, Arguments... arguments) {
  static constinit std::atomic<Result (*)(Arguments...)> next = nullptr;
  if (!next.load()) {
    next = reinterpret_cast<Result (*)(Arguments...)>(next_definition(mangled(name()).c_str()));
  }
  return next.load()(arguments...);
}

// When memory runs out, libstdc++'s operator does the rest: the new-handler, and std::bad_alloc.
template <class... Arguments>
[[gnu::always_inline]] inline void* make(auto name, Form form, Arguments... arguments) {
  if (passing_on()) return pass_on<void*>(name, form.size, arguments...);
  if (void* pointer = allocate(form, __builtin_return_address(0))) return pointer;
  void* pointer = pass_on<void*>(name, form.size, arguments...);
  relabel(pointer, form);
  return pointer;
}

template <class... Arguments>
[[gnu::always_inline]] inline void drop(auto name, void* pointer, Form form,
                                        Arguments... arguments) {
  if (passing_on()) return pass_on<void>(name, pointer, arguments...);
  release(pointer, form, __builtin_return_address(0));
}

}  // namespace
}  // namespace bobbin::check

using namespace bobbin::check;
using Align = std::align_val_t;
using Nothrow = const std::nothrow_t&;

#define NAMED(text) [] { return text; }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords
// clang-format off
#define OPERATORS(NEW, DELETE, family, NEW_NAME, DELETE_NAME)                                      \
  void* operator NEW(size_t n) { return make(NAMED(NEW_NAME), {family, n}); }                      \
  void* operator NEW(size_t n, Nothrow t) noexcept {                                               \
    return make(NAMED(NEW_NAME NOTHROW), {family, n}, &t); }                                       \
  void* operator NEW(size_t n, Align a) {                                                          \
    return make(NAMED(NEW_NAME ALIGNED), {family, n, size_t(a)}, a); }                             \
  void* operator NEW(size_t n, Align a, Nothrow t) noexcept {                                      \
    return make(NAMED(NEW_NAME ALIGNED NOTHROW), {family, n, size_t(a)}, a, &t); }                 \
  void operator DELETE(void* p) noexcept { drop(NAMED(DELETE_NAME), p, {family}); }                \
  void operator DELETE(void* p, Nothrow t) noexcept {                                              \
    drop(NAMED(DELETE_NAME NOTHROW), p, {family}, &t); }                                           \
  void operator DELETE(void* p, size_t n) noexcept {                                               \
    drop(NAMED(DELETE_NAME SIZE_T), p, {family, n}, n); }                                          \
  void operator DELETE(void* p, Align a) noexcept {                                                \
    drop(NAMED(DELETE_NAME ALIGNED), p, {family, kUnstated, size_t(a)}, a); }                      \
  void operator DELETE(void* p, Align a, Nothrow t) noexcept {                                     \
    drop(NAMED(DELETE_NAME ALIGNED NOTHROW), p, {family, kUnstated, size_t(a)}, a, &t); }          \
  void operator DELETE(void* p, size_t n, Align a) noexcept {                                      \
    drop(NAMED(DELETE_NAME SIZE_T ALIGNED), p, {family, n, size_t(a)}, n, a); }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

OPERATORS(new, delete, Family::kNew, "_Znw" SIZE_T, "_ZdlPv")
OPERATORS(new[], delete[], Family::kNewArray, "_Zna" SIZE_T, "_ZdaPv")
