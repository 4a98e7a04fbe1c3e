// qsort as a merge sort. It is stable and makes the same comparisons as glibc's, so a program whose
// comparison leaves ties gets the same order.
#pragma once

#include <algorithm>
#include <cstddef>

namespace bobbin::misc {

// Sorts two or more items with `spare`, which has room for all the items. `in_order(a, b)` takes
// their addresses. `size` may be a std::integral_constant, which turns each copy into one move.
void merge_sort(char* items, std::size_t count, auto size, char* spare, auto in_order) {
  char* middle = items + count / 2 * size;
  const char* end = items + count * size;
  if (count > 3) merge_sort(items, count / 2, size, spare, in_order);
  if (count > 2) merge_sort(middle, count - count / 2, size, spare, in_order);

  // The comparison sees only items in the array, as C requires, so the merge goes to `spare`.
  const char* left = items;
  const char* right = middle;
  char* out = spare;
  while (left != middle && right != end) {
    const std::size_t take_left = in_order(left, right) ? 1 : 0;  // unpredictable: do not branch
    __builtin_memcpy(out, take_left != 0 ? left : right, size);
    out += size;
    left += take_left * size;
    right += (1 - take_left) * size;
  }
  for (; left != middle; left += size, out += size) __builtin_memcpy(out, left, size);
  __builtin_memcpy(items, spare, static_cast<std::size_t>(out - spare));
}

// The same order with no memory, in O(n log^2 n) time.
template <class InOrder>
struct SortInPlace {
  char* items;
  std::size_t size;
  InOrder in_order;

  char* at(std::size_t index) const { return items + index * size; }

  void sort(std::size_t first, std::size_t end) const {
    if (end - first < 2) return;
    const std::size_t middle = first + (end - first) / 2;
    sort(first, middle);
    sort(middle, end);
    merge(first, middle, end);
  }

  // Finds which items of each run belong in the lower half of the range, and rotates them there.
  // That leaves each half as two sorted runs again.
  void merge(std::size_t first, std::size_t middle, std::size_t end) const {
    if (first == middle || middle == end) return;
    const std::size_t half = first + (end - first) / 2;
    const std::size_t sum = half + middle;  // of the two places at which the runs are cut
    std::size_t cut = sum > end + first ? sum - end : first;
    for (std::size_t most = std::min(middle, half); cut < most;) {
      const std::size_t guess = cut + (most - cut) / 2;
      if (in_order(at(guess), at(sum - 1 - guess))) {
        cut = guess + 1;
      } else {
        most = guess;
      }
    }
    std::rotate(at(cut), at(middle), at(sum - cut));
    merge(first, cut, half);
    merge(half, sum - cut, end);
  }
};

}  // namespace bobbin::misc
