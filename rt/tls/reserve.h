// Shares out the reserve: the room in every thread for the blocks of libraries that dlopen brings.
//
// An initial-exec library has its offset from TP in its code or its GOT, so it needs the same
// offset in all threads, or it cannot load. An ordinary library is only a little faster there. So
// ordinary blocks are confined to the start of the reserve, and can never take the room that
// initial-exec ones are promised:
//
//   | any block, up to quotas.ordinary | initial-exec blocks only, quotas.initial_exec |
//
// Only the ranges in use are recorded. The room is what lies between them, so freed neighbours
// merge by themselves. Positions count from the seam.
#pragma once

#include <cstddef>

#include "rt/base/list.h"
#include "rt/tls/layout.h"
#include "rt/tls/limits.h"

namespace bobbin::tls {

struct Range {
  std::size_t start = 0;
  std::size_t size = 0;
  bool initial_exec = false;
  Links<Range> neighbours;

  std::size_t end() const { return start + size; }
};

class Reserve {
 public:
  constexpr Reserve() = default;
  constexpr Reserve(std::size_t start, Quotas quotas)
      : start_(start), end_(start + quotas.ordinary + quotas.initial_exec), quotas_(quotas) {}

  // Gives `range` the first room that suits the segment, or returns false.
  bool take(Range& range, Segment segment, bool initial_exec) {
    std::size_t limit = end_;
    if (initial_exec) {
      if (segment.size > initial_exec_room()) return false;
    } else {
      if (segment.size > quotas_.largest_ordinary) return false;
      if (start_ + quotas_.ordinary < limit) limit = start_ + quotas_.ordinary;
    }
    std::size_t start = segment.first_start(start_);
    Range* next = taken_.first();
    for (; next && start + segment.size > next->start; next = next->neighbours.next) {
      if (next->end() > start) start = segment.first_start(next->end());
    }
    if (start + segment.size > limit) return false;
    range = {start, segment.size, initial_exec, {}};
    taken_.insert_before(next, range);
    if (initial_exec) initial_exec_used_ += range.size;
    return true;
  }

  // Takes a range again that has just been given back, so that nobody else gets it for now.
  void hold(Range& range) {
    Range* next = taken_.first();
    while (next && next->start < range.start) next = next->neighbours.next;
    range.initial_exec = false;
    taken_.insert_before(next, range);
  }

  void give_back(Range& range) {
    taken_.remove(range);
    if (range.initial_exec) initial_exec_used_ -= range.size;
  }

  // Gives up all the room after the last range, for good.
  void shrink() { end_ = taken_.last() ? taken_.last()->end() : start_; }

  bool empty() const { return !taken_.first(); }
  std::size_t end() const { return end_; }
  std::size_t initial_exec_room() const { return quotas_.initial_exec - initial_exec_used_; }

 private:
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  Quotas quotas_ = {};
  std::size_t initial_exec_used_ = 0;
  List<Range, &Range::neighbours> taken_;  // by position
};

}  // namespace bobbin::tls
