#include <stdlib.h>

#include <type_traits>
#include <utility>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/libc/misc/sort.h"

namespace bobbin::misc {
namespace {

// Items larger than this move only once, after pointers to them have been sorted.
constexpr size_t kLargeItem = 64;

template <size_t kSize>
constexpr std::integral_constant<size_t, kSize> kFixed;

// `spare` has room for two pointers for each item, and one item.
void sort_large(char* items, size_t count, size_t size, char* spare, auto in_order) {
  char** sources = reinterpret_cast<char**>(spare);
  char* rest = spare + count * sizeof(char*);
  for (size_t index = 0; index != count; ++index) sources[index] = items + index * size;
  merge_sort(spare, count, kFixed<sizeof(char*)>, rest, [=](const char* left, const char* right) {
    return in_order(*reinterpret_cast<char* const*>(left), *reinterpret_cast<char* const*>(right));
  });

  // Follows each cycle of the permutation, with its first item set aside.
  for (size_t index = 0; index != count; ++index) {
    char* const first = items + index * size;
    if (sources[index] == first) continue;
    __builtin_memcpy(rest, first, size);
    for (char* place = first; place;) {
      char* source = std::exchange(sources[static_cast<size_t>(place - items) / size], place);
      __builtin_memcpy(place, source == first ? rest : source, size);
      place = source == first ? nullptr : source;
    }
  }
}

void sort(char* items, size_t count, size_t size, auto in_order) {
  if (count < 2 || size == 0) return;
  const size_t needed = size > kLargeItem ? 2 * count * sizeof(char*) + size : count * size;
  alignas(char*) char local[1024];
  const int error = kernel::error_number;
  char* spare = needed <= sizeof local ? local : static_cast<char*>(malloc(needed));
  kernel::error_number = error;

  if (!spare) {
    SortInPlace<decltype(in_order)>{items, size, in_order}.sort(0, count);
  } else if (size == 4) {
    merge_sort(items, count, kFixed<4>, spare, in_order);
  } else if (size == 8) {
    merge_sort(items, count, kFixed<8>, spare, in_order);
  } else if (size <= kLargeItem) {
    merge_sort(items, count, size, spare, in_order);
  } else {
    sort_large(items, count, size, spare, in_order);
  }
  if (spare != local) free(spare);
}

// One type for both kinds of comparison, so that the sorts are compiled once.
struct InOrder {
  __compar_fn_t plain;
  __compar_d_fn_t with_context;
  void* context;

  bool operator()(const char* left, const char* right) const {
    return (plain ? plain(left, right) : with_context(left, right, context)) <= 0;
  }
};

}  // namespace

BOBBIN_EXPORT void qsort(void* items, size_t count, size_t size, __compar_fn_t compare) {
  sort(static_cast<char*>(items), count, size, InOrder{compare, nullptr, nullptr});
}

BOBBIN_EXPORT void qsort_r(void* items, size_t count, size_t size, __compar_d_fn_t compare,
                           void* context) {
  sort(static_cast<char*>(items), count, size, InOrder{nullptr, compare, context});
}

}  // namespace bobbin::misc
