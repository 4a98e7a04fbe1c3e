#include "rt/check/threads.h"

#include <utility>

#include "rt/base/watcher.h"
#include "rt/check/objects.h"
#include "rt/check/symbols.h"
#include "rt/kernel/fatal.h"
#include "rt/kernel/locks.h"
#include "rt/thread/control.h"
#include "rt/tls/registry.h"

namespace bobbin::check {
namespace {

using kernel::Locked;
using kernel::locks;
using thread::Thread;

constexpr std::size_t kMarkedStack = 64 * kKiB;  // of an ended thread; the rest is given back

constinit std::atomic<std::uint32_t> threads_so_far = 0;

// A ring, guarded by `locks.checks`.
constinit Thread* quarantine[kQuarantinedThreads];
constinit std::size_t oldest = 0;

void for_each_block(Thread& thread, auto visit) {
  const Locked locked(locks.tls);
  for (const tls::Module& module : tls::registry.modules) {
    if (thread.dtv[module.id]) visit(address(thread.dtv[module.id]), module.segment.size);
  }
}

// The thread that has ended, and whose stack or TLS holds the address.
Thread* owner_of(Word at) {
  const Locked locked(locks.tls);
  for (tls::Area& area : tls::registry.areas) {
    auto& thread = static_cast<Thread&>(area);
    if (!thread.life.watcher_record || record_of(thread).ended.thread == 0) continue;
    if (at >= address(area.mapping) && at < address(area.end)) return &thread;
    for (const tls::Module& module : tls::registry.modules) {
      if (at - address(area.dtv[module.id]) < module.segment.size) return &thread;
    }
  }
  return nullptr;
}

}  // namespace

void report_ended_thread(const Access& access) {
  const Thread* owner = owner_of(access.address);
  if (!owner) return;  // it has just left the quarantine
  const ThreadRecord record = record_of(*owner);
  const Variable variable = variable_at(access.address, *owner);
  const bool local = record.stack.contains(access.address);

  Report report(local ? "use-after-scope" : "use-after-thread-exit");
  report.access(access);
  if (variable.symbol) {
    report.say(" of the thread_local `", variable.symbol->name, "` of ");
  } else {
    report.say(local ? " of a local variable of " : " of the TLS of ");
  }
  report.thread(record.number).say(", which has ended").at("used in", access.event);
  if (variable.symbol) report.declaration(variable.library->absolute_path, variable.symbol->name);
  report.at("made when its thread was started by", record.created)
      .at("died at the end of", record.ended)
      .at("which was joined or detached by", record.joined)
      .finish("Copy the value out before its thread ends, or keep it on the heap and share that.");
}

}  // namespace bobbin::check

namespace bobbin::watcher {

using namespace check;

// For the main thread, this runs before the runtime is fully relocated.
void thread_begins(thread::Thread& thread) {
  auto* record = kernel::create<ThreadRecord>();
  if (!record) kernel::fatal("no memory for the record of a thread");
  const tls::Stack stack = thread::stack_of(thread);
  record->number = ++threads_so_far;
  record->stack = {address(stack.low), address(stack.top())};
  if (record->number > 1) record->created = happening(__builtin_return_address(0));
  // A small address space has no room to spare: the shadow's must be claimed before others take it.
  if (record->number == 1 && !kWideAddresses) cover(0, ~Word{0});
  cover(address(stack.low), stack.size);
  thread.life.watcher_record = record;
}

void thread_ends(thread::Thread& self) {
  ThreadRecord& record = record_of(self);
  forget_thread_locals(record.number);
  unmark(record.stack.start, record.stack.end - record.stack.start);
  record.ended = happening(__builtin_return_address(0));
  for_each_block(self,
                 [](Word start, std::size_t size) { mark(start, size, State::kThreadEnded); });
  const std::size_t size = self.stack.size < kMarkedStack ? self.stack.size : kMarkedStack;
  mark(address(self.stack.end()) - size, size - self.stack.lent, State::kThreadEnded);
}

thread::Thread* delay_reuse(thread::Thread& thread) {
  if (!thread.life.watcher_record) return &thread;  // it never began
  if (&thread != &Thread::current()) {
    record_of(thread).joined = happening(__builtin_return_address(0));
  }
  Thread* released = nullptr;
  {
    const Locked locked(locks.checks);
    released = std::exchange(quarantine[oldest], &thread);
    oldest = (oldest + 1) % kQuarantinedThreads;
  }
  if (!released) return nullptr;
  unmark(address(released->mapping), static_cast<std::size_t>(released->end - released->mapping));
  for_each_block(*released, unmark);
  const Locked locked(locks.tls);  // keeps out `owner_of`
  kernel::destroy(&record_of(*released));
  released->life.watcher_record = nullptr;
  return released;
}

}  // namespace bobbin::watcher
