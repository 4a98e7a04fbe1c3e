// pthread_exit and cancellation: leaving a thread from the middle of its stack.
//
// This is a *forced unwind*. The unwinder visits each frame as it does for an exception, running
// the destructors of locals, except that no handler can stop it, and that it asks us before each
// frame.
//
// C code built without -fexceptions has no landing pads. There pthread_cleanup_push is a setjmp
// into a buffer in the frame, which the macro links into our list. When the unwind has passed that
// frame we jump back to it, and the macro runs the handler and calls __pthread_unwind_next.
#include <pthread.h>
#include <threads.h>
#include <unwind.h>

#include "rt/base/export.h"
#include "rt/base/watcher.h"
#include "rt/kernel/fatal.h"
#include "rt/thread/guarded_call.h"
#include "rt/thread/libraries.h"
#include "rt/thread/lifecycle.h"

namespace bobbin::thread {

// glibc's __pthread_unwind_buf_t, with our use of its spare words.
struct CleanupBuffer {
  decltype(__pthread_unwind_buf_t::__cancel_jmp_buf) registers;
  CleanupBuffer* older;
  int cancel_type;
};
static_assert(sizeof(CleanupBuffer) <= sizeof(__pthread_unwind_buf_t));
static_assert(sizeof(_Unwind_Exception) <= sizeof(Thread::exception));

namespace {

CleanupBuffer& of(__pthread_unwind_buf_t* buffer) {
  return *reinterpret_cast<CleanupBuffer*>(buffer);
}

// Measured down from the stack's top, so that a signal stack counts as deeper wherever it lies.
bool has_passed(std::uintptr_t frame, const CleanupBuffer* buffer) {
  const std::uintptr_t top = address(Thread::current().life.stack.top());
  return top - frame < top - address(buffer);
}

[[noreturn]] void leave_frames() {
  if (watcher::frames_left) watcher::frames_left();
  const Life& life = Thread::current().life;
  while (life.guard && life.guard->cleanup == life.cleanup) life.guard->trip();
  if (life.cleanup) arch::bobbin_jump(life.cleanup, 1);
  finish();
}

// The type of the third argument depends on the target.
_Unwind_Reason_Code before_frame(int /*version*/, _Unwind_Action actions, auto /*exception_class*/,
                                 _Unwind_Exception* /*exception*/, _Unwind_Context* context,
                                 void* /*argument*/) {
  const CleanupBuffer* buffer = Thread::current().life.cleanup;
  if ((actions & _UA_END_OF_STACK) ||
      (buffer && has_passed(loader::unwinder().frame_address(context), buffer))) {
    leave_frames();
  }
  return _URC_NO_REASON;
}

[[noreturn]] void unwind() {
  auto* exception = new (Thread::current().exception) _Unwind_Exception{};
  exception->exception_cleanup = [](_Unwind_Reason_Code, _Unwind_Exception*) {
    kernel::fatal("a catch block swallowed pthread_exit or a cancellation: it must rethrow");
  };
  loader::unwinder().forced_unwind(exception, before_frame, nullptr);
  leave_frames();  // a frame has no unwind table
}

}  // namespace

void unwind_and_finish(void* result) {
  Life& life = Thread::current().life;
  life.cancel_enabled.store(0, std::memory_order_relaxed);
  life.result = result;
  unwind();
}

BOBBIN_EXPORT void pthread_exit(void* result) { unwind_and_finish(result); }

BOBBIN_EXPORT void thrd_exit(int result) {
  unwind_and_finish(reinterpret_cast<void*>(static_cast<long>(result)));
}

BOBBIN_EXPORT __cleanup_fct_attribute void __pthread_register_cancel(
    __pthread_unwind_buf_t* buffer) {
  CleanupBuffer*& newest = Thread::current().life.cleanup;
  of(buffer).older = newest;
  std::atomic_signal_fence(std::memory_order_release);
  newest = &of(buffer);
}

BOBBIN_EXPORT __cleanup_fct_attribute void __pthread_unregister_cancel(
    __pthread_unwind_buf_t* buffer) {
  Thread::current().life.cleanup = of(buffer).older;
}

BOBBIN_EXPORT __cleanup_fct_attribute void __pthread_register_cancel_defer(
    __pthread_unwind_buf_t* buffer) {
  pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &of(buffer).cancel_type);
  __pthread_register_cancel(buffer);
}

BOBBIN_EXPORT __cleanup_fct_attribute void __pthread_unregister_cancel_restore(
    __pthread_unwind_buf_t* buffer) {
  __pthread_unregister_cancel(buffer);
  pthread_setcanceltype(of(buffer).cancel_type, nullptr);
}

BOBBIN_EXPORT __cleanup_fct_attribute void __pthread_unwind_next(__pthread_unwind_buf_t* buffer) {
  __pthread_unregister_cancel(buffer);
  unwind();
}

// With -fexceptions, C's pthread_cleanup_push calls this inline function, which -O0 leaves to us.
BOBBIN_EXPORT void __pthread_cleanup_routine(__pthread_cleanup_frame* frame) {
  if (frame->__do_it) frame->__cancel_routine(frame->__cancel_arg);
}

}  // namespace bobbin::thread
