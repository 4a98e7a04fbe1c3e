#include "toolchain/trace/record.h"

#include <algorithm>

#include "toolchain/driver/elf_file.h"
#include "toolchain/driver/installation.h"
#include "toolchain/support/error.h"
#include "toolchain/trace/decoder.h"

namespace bobbin::toolchain::trace {
namespace {

constexpr std::size_t kOutputLimit = std::size_t{256} << 20;

bool replaces_new(const ElfFile& program) {
  const std::vector<DynamicSymbol> symbols = program.dynamic_symbols();
  return std::any_of(symbols.begin(), symbols.end(), [](const DynamicSymbol& symbol) {
    return symbol.defined && (symbol.name.starts_with("_Znw") || symbol.name.starts_with("_Zna"));
  });
}

}  // namespace

void record(Runtime runtime, const Launch& launch, const Settings& settings, Trace& trace) {
  const fs::path program = fs::absolute(launch.folder / launch.program);
  const ElfFile elf(launch.folder / launch.program);
  if (elf.kind() == ElfKind::kStaticProgram) {
    fail(
        "{}: is linked statically, so the tracer cannot come between it and its C library; link "
        "it without -static",
        trace.program);
  }
  trace.target = &elf.target();
  if (runtime == Runtime::kGlibc && elf.interpreter().ends_with("libbobbin.so")) {
    trace.notes.emplace_back(
        "The program was linked against Bobbin, and cannot run on glibc. To "
        "see both, give its sources or a program built by plain gcc.");
    return;
  }
  if (trace.runs.empty() && settings.heap && replaces_new(elf)) {
    trace.notes.emplace_back(
        "The program defines an operator new. Calls to its own operators "
        "never reach a library, and are not shown.");
  }

  const fs::path folder = launch.runtime.empty() ? require_runtime(elf.target()) : launch.runtime;
  const Descriptor tracer =
      open_file(folder / (settings.heap ? "libbobbin-trace-heap.so" : "libbobbin-trace.so"));
  const LogFile log(elf.target(), runtime);
  Launch traced = launch;
  traced.environment.push_back(log.setting());
  traced.preload.push_back(path_for_children(tracer));
  Run& run = trace.runs.emplace_back(Run{runtime});
  run.outcome =
      capture(on_runtime(runtime, traced), {settings.timeout, kOutputLimit}, settings.input);
  if (log.header().length == 0) {
    const Strings complaint = split(run.outcome.err, "\n");
    fail("{}: did not start under the tracer on {}: {}", trace.program, name_of(runtime),
         complaint.empty() ? run.outcome.ending() : printable(complaint.front()));
  }

  Decoder(log, program, trace, run).decode();
  if (run.lost != 0) {
    trace.notes.push_back(fmt::format("The trace on {} is incomplete: it met a limit {}.",
                                      name_of(runtime), count_of(run.lost, "time")));
  }
}

}  // namespace bobbin::toolchain::trace
