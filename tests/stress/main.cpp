#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "tests/stress/stress.h"

namespace bobbin::stress {
namespace {

constexpr const char* kUsage = R"(usage: stress live|joined|detached|dlopen|destructors COUNT
       stress mix THREADS SEED
       stress until-refused STACK_SIZE
       stress fault|fault-without-plugins
Run it in its own folder. Under QEMU, set STRESS_EMULATED=1.
)";

constexpr struct {
  const char* name;
  void (*run)(long);
} kLoads[] = {{"live", live_threads},
              {"joined", joined_threads},
              {"detached", detached_threads},
              {"dlopen", dlopen_cycles},
              {"destructors", destructors}};

char** command_line;

bool run(int argc, char** argv) {
  const std::string_view name = argc > 1 ? argv[1] : "";
  const long count = argc > 2 ? std::atol(argv[2]) : 0;
  for (const auto& load : kLoads) {
    if (name != load.name || count < 10) continue;
    check_flat(load.name, load.run, count);
    return true;
  }
  if (name == "mix" && argc == 4) {
    mix(count, std::atol(argv[3]));
  } else if (name == "until-refused" && argc == 3) {
    count_threads_until_refused(count);
  } else if (name == "fault" || name == "fault-without-plugins") {
    survive_one_fault(name == "fault");
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool emulated;

void fail(const char* claim) {
  std::fflush(stdout);
  std::fprintf(stderr, "FAILED: %s\nin:", claim);
  for (char** word = command_line; *word; ++word) std::fprintf(stderr, " %s", *word);
  std::fputc('\n', stderr);
  _exit(1);
}

}  // namespace bobbin::stress

int main(int argc, char** argv) {
  using namespace bobbin::stress;
  command_line = argv;
  emulated = std::getenv("STRESS_EMULATED") != nullptr;
  if (run(argc, argv)) return 0;
  std::fputs(kUsage, stderr);
  return 2;
}
