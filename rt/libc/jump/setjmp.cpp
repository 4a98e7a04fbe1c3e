// setjmp and longjmp. The port saves and restores the registers; this file adds the signal mask.
#include <setjmp.h>

#include "rt/base/export.h"
#include "rt/kernel/signal.h"

using bobbin::kernel::change_mask;
using bobbin::kernel::MaskChange;
using bobbin::kernel::SignalSet;

namespace {

SignalSet* saved_mask(jmp_buf buffer) {
  return reinterpret_cast<SignalSet*>(&buffer->__saved_mask);
}

}  // namespace

// The port's __sigsetjmp ends by jumping here, so this returns to its caller.
//
// pthread_cleanup_push in C passes a buffer that stops short of the mask. It never asks for the
// mask to be saved, and only then may that part be touched.
extern "C" int bobbin_finish_setjmp(jmp_buf buffer, int save_mask) {
  buffer->__mask_was_saved =
      save_mask && change_mask(MaskChange::kBlock, nullptr, saved_mask(buffer)).ok();
  return 0;
}

BOBBIN_EXPORT void siglongjmp(sigjmp_buf buffer, int value) noexcept {
  if (buffer->__mask_was_saved) change_mask(MaskChange::kSet, saved_mask(buffer));
  bobbin::arch::bobbin_jump(buffer, value == 0 ? 1 : value);
}
BOBBIN_ALIAS(longjmp, siglongjmp);
BOBBIN_ALIAS(_longjmp, siglongjmp);
