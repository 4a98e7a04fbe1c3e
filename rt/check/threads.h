// use-after-thread-exit. An ended thread's TLS is marked dead, and its memory is kept from new
// threads for a while.
#pragma once

#include "rt/check/report.h"
#include "rt/elf/image.h"
#include "rt/thread/thread.h"

namespace bobbin::check {

inline constexpr std::size_t kQuarantinedThreads = kWideAddresses ? 256 : 64;

struct ThreadRecord {
  std::uint32_t number;  // in order of creation; the main thread is 1
  elf::Extent stack;
  Event created;
  Event ended;
  Event joined;
};

inline ThreadRecord& record_of(const thread::Thread& thread) {
  return *static_cast<ThreadRecord*>(thread.life.watcher_record);
}

inline ThreadRecord& current_record() { return record_of(thread::Thread::current()); }

void report_ended_thread(const Access& access);

}  // namespace bobbin::check
