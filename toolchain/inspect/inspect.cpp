// bobbin inspect: what a file says about thread-local storage, without running it.

#include "toolchain/cli/command.h"
#include "toolchain/driver/report_file.h"
#include "toolchain/html/pages.h"
#include "toolchain/inspect/inspection.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain::inspect {
namespace {

std::optional<Runtime> find_runtime(const std::string& name) {
  if (name.empty()) return std::nullopt;
  for (const Runtime runtime : kRuntimes) {
    if (lower_case(name) == lower_case(name_of(runtime))) return runtime;
  }
  fail("unknown runtime '{}'; choose glibc or bobbin", name);
}

class Inspect : public Command {
  void declare(Options& options) override {
    options.value("--runtime", "NAME", &runtime_,
                  "Lay the blocks out as glibc or as bobbin does (default: the one that the "
                  "program was linked against)",
                  {"glibc", "bobbin"});
    options.values("--dlopen", "LIBRARY", dlopen_,
                   "Predict whether glibc has the static TLS to load these, in this order; exit 1 "
                   "if it has not");
    options.flag("--json", json_, "Print JSON");
    options.value("--html", "FILE", &html_, "Also write a page with the memory map");
  }

  int run(const Arguments& arguments) override {
    if (arguments.operands.size() != 1) {
      fail("inspect takes one file, before any --dlopen; see 'bobbin inspect --help'");
    }
    start_report("--html", html_);
    const Inspection inspection(arguments.operands.front(), find_runtime(runtime_), dlopen_);
    if (!html_.empty()) write_file(html_, html::inspection_page(inspection));
    fmt::print("{}", json_ ? as_json(inspection) : as_text(inspection));
    return inspection.forecast && inspection.forecast->refusal() != nullptr ? 1 : 0;
  }

  std::string runtime_;
  Strings dlopen_;
  bool json_ = false;
  std::string html_;
};

const Registration<Inspect> kInspect({
    .name = "inspect",
    .summary = "Show the thread-local storage of an ELF file, without running it",
    .usage = "FILE [--dlopen LIBRARY...]",
    .details =
        "FILE is a program, a library or an object file of any target. For a program, the "
        "libraries that it needs are shown too, with every variable's offset from the thread "
        "pointer. LD_LIBRARY_PATH, LD_PRELOAD and GLIBC_TUNABLES count as they would in a "
        "run.\n"
        "--dlopen explains \"cannot allocate memory in static TLS block\": it shows which "
        "library takes the room, which is refused, and what cures it.",
    .examples = "bobbin inspect ./pool\n"
                "bobbin inspect --runtime bobbin --html map.html ./pool\n"
                "bobbin inspect ./server --dlopen libgomp.so.1 libjemalloc.so.2",
});

}  // namespace
}  // namespace bobbin::toolchain::inspect
