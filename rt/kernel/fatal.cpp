#include "rt/kernel/fatal.h"

#include "rt/kernel/call.h"
#include "rt/kernel/signal.h"

namespace bobbin::kernel {
namespace {

constexpr int kStderr = 2;
constexpr int kAbortSignal = 6;

void raise_abort() {
  constexpr SignalSet kAbort = SignalSet().add(kAbortSignal);
  change_mask(MaskChange::kUnblock, &kAbort);
  call(__NR_tgkill, call(__NR_getpid).value(), call(__NR_gettid).value(), kAbortSignal);
}

}  // namespace

void complain(std::string_view text, std::string_view more) {
  // One call, so that two threads' messages do not mix.
  const struct {
    const char* base;
    std::size_t size;
  } parts[] = {{"bobbin: ", 8}, {text.data(), text.size()}, {more.data(), more.size()}, {"\n", 1}};
  call(__NR_writev, kStderr, &parts[0], 4);
}

void exit_process(int status) {
  for (;;) call(__NR_exit_group, status);
}

void abort_process() {
  raise_abort();
  const SignalAction default_action;
  set_action(kAbortSignal, &default_action);
  raise_abort();
  exit_process(127);
}

void fatal(std::string_view text, std::string_view more) {
  complain(text, more);
  abort_process();
}

}  // namespace bobbin::kernel
