// bobbin run: this process becomes the program, so input, signals and the exit status need no
// passing on.

#include "toolchain/cli/command.h"
#include "toolchain/driver/elf_file.h"
#include "toolchain/driver/launch.h"

namespace bobbin::toolchain {
namespace {

// A file of that name in the working folder comes first, and then PATH.
fs::path locate(const std::string& name) {
  std::error_code error;
  if (name.contains("/") || fs::is_regular_file(name, error)) return name;
  return find_program(name).value_or(name);
}

class Run : public Command {
  void declare(Options& options) override {
    options.flag("--missing", missing_,
                 "Do not run it, but list the functions that it imports and Bobbin lacks; "
                 "exit 1 if there are any");
    options.value("--preload", "LIBRARY", &preload_,
                  "Load a library first, as LD_PRELOAD does, but into the program alone");
  }

  int run(const Arguments& arguments) override {
    const std::string& name = arguments.operands.front();
    const fs::path program = locate(name);
    const Launch launch{program, arguments.for_program, {}, preload_, {}, name};
    if (missing_ && ElfFile(program).kind() != ElfKind::kStaticProgram) {
      replace_process(missing_imports(program));
    }
    const Invocation invocation = on_runtime(Runtime::kBobbin, launch);
    if (missing_) return 0;  // a static program imports nothing
    replace_process(invocation);
  }

  bool missing_ = false;
  Strings preload_;
};

const Registration<Run> kRun({
    .name = "run",
    .summary = "Run a program on Bobbin, under QEMU if need be",
    .usage = "PROGRAM [ARGUMENTS...]",
    .details = "The program may come from 'bobbin cc', or be a dynamic one from plain gcc or g++. "
               "Its ELF header says which target it is for. Input, signals and the exit status "
               "are the program's own; a file that cannot be run gives exit status 2.",
    .examples = "bobbin run ./pool --threads 4\n"
                "bobbin run --missing ./server\n"
                "bobbin run --preload libmimalloc.so.2 ./pool",
    .operands = Operands::kProgram,
});

}  // namespace
}  // namespace bobbin::toolchain
