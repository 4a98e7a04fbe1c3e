// bobbin trace: the options, what is run, and where the results go.

#include <cerrno>

#include "toolchain/cli/command.h"
#include "toolchain/driver/build.h"
#include "toolchain/driver/installation.h"
#include "toolchain/driver/report_file.h"
#include "toolchain/html/pages.h"
#include "toolchain/suite/builder.h"
#include "toolchain/support/error.h"
#include "toolchain/trace/record.h"
#include "toolchain/trace/reports.h"

namespace bobbin::toolchain::trace {
namespace {

// A scenario's folder, or, for a word that names no file, its whole name or a behaviour it covers.
std::optional<Scenario> given_scenario(const Strings& operands) {
  if (operands.size() != 1) return std::nullopt;
  const std::string& word = operands.front();
  std::error_code error;
  if (fs::is_directory(word, error)) return load_scenario(fs::canonical(word));
  if (word.find_first_of("./") != std::string::npos || fs::exists(word, error)) return std::nullopt;
  const std::string wanted = lower_case(word);
  for (const Scenario& scenario : load_scenarios(share_folder() / "scenarios")) {
    if (has(split(lower_case(scenario.name + ' ' + join(scenario.covers, " "))), wanted)) {
      return scenario;
    }
  }
  fail("{}: no such file or scenario; 'bobbin suite --list' names the scenarios", word);
}

void write_chrome_file(const Trace& trace, const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "we"),
                                                             std::fclose);
  if (file) write_chrome(trace, file.get());
  if (!file || std::fflush(file.get()) != 0) fail("{}: {}", path, error_text(errno));
}

class TraceCommand : public Command {
  void declare(Options& options) override {
    toolchain_.declare(options);
    options.flag("--heap", settings_.heap,
                 "Also show new and delete, with sizes and array cookies");
    options.flag("--all", all_, "Leave out no event and no thread, however many there are");
    options.flag("--json", json_, "Print every event, and the program's output, as JSON");
    options.value("--chrome", "FILE", &chrome_, "Also write the events for Perfetto to open");
    options.value("--html", "FILE", &html_, "Also write a page with a timeline for each thread");
    options.value("--timeout", "SECONDS", &settings_.timeout,
                  "Kill a run after this long, and show it so far (default: 60; 0: never)");
  }

  int run(const Arguments& arguments) override {
    start_report("--chrome", chrome_);
    start_report("--html", html_);
    forbid_core_files();
    settings_.input = &input_;
    Trace trace;
    build_and_record(arguments, trace);
    if (!chrome_.empty()) write_chrome_file(trace, chrome_);
    if (!html_.empty()) write_file(html_, html::trace_page(trace));
    if (json_) {
      write_json(trace, stdout);
    } else {
      print_text(trace, all_);
    }
    return trace.runs.back().outcome.status;
  }

  // Whatever we build is linked once, by plain gcc: Bobbin runs that program as it is.
  void build_and_record(const Arguments& arguments, Trace& trace) const {
    const Strings& operands = arguments.operands;
    if (operands.empty()) fail("nothing to trace; see 'bobbin trace --help'");
    if (const auto scenario = given_scenario(operands)) {
      return record_scenario(*scenario, arguments.for_program, trace);
    }
    if (const auto program = given_program({operands.front()})) {
      trace.program = *program;
      return record_both(
          {*program, Strings(operands.begin() + 1, operands.end()) + arguments.for_program}, trace);
    }
    const TemporaryFolder folder;
    const Objects objects(toolchain_.chosen(), flags() + operands, folder.path());
    trace.program = objects.name();
    const fs::path program = objects.link(Runtime::kGlibc);
    record_both({.program = program, .arguments = arguments.for_program, .name = objects.name()},
                trace);
  }

  void record_both(const Launch& launch, Trace& trace) const {
    for (const Runtime runtime : kRuntimes) record(runtime, launch, settings_, trace);
  }

  // Only delete[] with a size shows that there is a cookie, and clang does not use it by default.
  Strings flags() const {
    const bool clang = toolchain_.chosen().compiler == Compiler::kClang;
    return clang && settings_.heap ? Strings{"-g", "-fsized-deallocation"} : Strings{"-g"};
  }

  void record_scenario(Scenario scenario, const Strings& arguments, Trace& trace) const {
    for (auto* sources : {&scenario.program, &scenario.libraries}) {
      for (Source& source : *sources) source.flags.emplace_back("-g");
    }
    if (scenario.link.starts_with("static")) scenario.link.clear();

    const Toolchain toolchain = toolchain_.chosen();
    Cell cell = usual_cell(scenario);
    cell[kCompilerAxis] = name_of(toolchain.compiler);
    const Cache cache(Cache::usual_folder());
    Builder builder(cache);
    trace.program = scenario.name;
    // A scenario expects a folder that no run has touched.
    for (const Runtime runtime : kRuntimes) {
      const fs::path folder = cache.scratch() / name_of(runtime);
      builder.build(scenario, *toolchain.target, cell, Runtime::kGlibc, folder);
      record(runtime, {"./main", arguments, scenario.environment, {}, folder}, settings_, trace);
    }
  }

  ToolchainOptions toolchain_;
  SharedInput input_;
  Settings settings_{.timeout = 60};
  std::string chrome_, html_;
  bool all_ = false;
  bool json_ = false;
};

const Registration<TraceCommand> kTrace({
    .name = "trace",
    .summary = "Show each thread's TLS events on glibc and on Bobbin, side by side",
    .usage = "[COMPILER FLAGS] FILE... | PROGRAM | SCENARIO [-- ARGUMENTS...]",
    .details =
        "Runs a program on both runtimes, and lists for each thread: its start, thread_local "
        "destructors as they are registered and run, keys, libraries, static destructors "
        "and exit. It points out the first event at which the runtimes part.\n"
        "The program's output comes first. It and the exit status are those of the run on "
        "Bobbin; trouble gives exit status 2. Source lines need a program built with -g.",
    .examples = "bobbin trace pool.cpp\n"
                "bobbin trace first-use-in-key-dtor\n"
                "bobbin trace --heap --arch arm arrays.cpp\n"
                "bobbin trace --html trace.html ./server -- --workers 4",
    .operands = Operands::kCompilerArguments,
});

}  // namespace
}  // namespace bobbin::toolchain::trace
