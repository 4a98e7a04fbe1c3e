// bobbin symbolize: turns the checking runtime's raw report into one with names and source lines.

#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>

#include "rt/check/protocol.h"
#include "toolchain/check/debug_info.h"
#include "toolchain/cli/command.h"
#include "toolchain/support/error.h"
#include "toolchain/symbols/symbol_table.h"

namespace bobbin::toolchain {
namespace {

constexpr std::size_t kFramesShown = 5;

std::string with_plain_names(const std::string& line) {
  std::string result;
  std::istringstream pieces(line);
  bool quoted = false;
  for (std::string piece; std::getline(pieces, piece, '`'); quoted = !quoted) {
    result += quoted ? '\'' + demangle(piece) + '\'' : piece;
  }
  return result;
}

// The standard library's frames are many, and the fault is not in them.
bool is_the_programs(const Frame& frame) {
  const std::string file = fs::path(frame.line.file).lexically_normal();
  return frame.line.line != 0 && !file.contains("/include/c++/") &&
         !file.starts_with("/usr/include/");
}

class Symbolize : public Command {
  void declare(Options& /*options*/) override {}

  int run(const Arguments& /*arguments*/) override {
    bool after_destruction = false;
    for (std::string line; std::getline(std::cin, line);) {
      after_destruction |= line.starts_with("bobbin: use-after-destruction:");
      if (line.starts_with(check::kFrameLine)) {
        add_frames(line.substr(check::kFrameLine.size()));
        continue;
      }
      write_frames();
      if (!line.starts_with(check::kVariableLine)) {
        report_ += with_plain_names(line) + '\n';
      } else if (const auto found = declaration(line.substr(check::kVariableLine.size()))) {
        if (after_destruction && found->is_shell) return check::kLegalAfterAll;
        report_ += fmt::format("  declared at {}\n", found->line.text());
      }
    }
    write_frames();
    fmt::print(stderr, "{}", printable(report_));
    return 0;
  }

  // The path comes last, because it may hold spaces.
  const DebugInfo& file_named_by(std::istringstream& fields) {
    std::string path;
    std::getline(fields >> std::ws, path);
    return files_.try_emplace(path, path).first->second;
  }

  std::optional<Declaration> declaration(const std::string& text) {
    std::istringstream fields(text);
    std::string symbol;
    fields >> symbol;
    return file_named_by(fields).declaration_of(symbol);
  }

  void add_frames(const std::string& text) {
    std::istringstream fields(text);
    std::uint64_t address = 0;
    int line = 0;
    fields >> address >> line;
    for (Frame& frame : file_named_by(fields).frames_at(address)) {
      if (line != 0) frame.line.line = line;
      if (frame.function.starts_with(check::kArrayDestructor)) frame.function = "its destructor";
      frames_.push_back(frame);
    }
  }

  void write_frames() {
    std::erase_if(frames_, [](const Frame& frame) {
      // GCC calls a lambda through a function of its own, _FUN, when it becomes a pointer.
      return frame.function == "_start" || frame.line.file.ends_with("rt/link/crt1.cpp") ||
             frame.function.contains("}::_FUN(");
    });
    if (std::ranges::any_of(frames_, is_the_programs)) {
      std::erase_if(frames_, std::not_fn(is_the_programs));
    } else {
      std::erase_if(frames_, [](const Frame& frame) { return frame.line.line == 0; });
      frames_.resize(std::min<std::size_t>(frames_.size(), 1));
    }
    frames_.resize(std::min(frames_.size(), kFramesShown));
    for (const Frame& frame : frames_) {
      report_ += fmt::format("    {}  {}\n", frame.line.text(), frame.function);
    }
    frames_.clear();
  }

  std::map<std::string, DebugInfo> files_;
  std::vector<Frame> frames_;
  std::string report_;
};

const Registration<Symbolize> kSymbolize({
    .name = "symbolize",
    .summary = "Add names and source lines to a raw report of the checking runtime",
    .usage = "< REPORT",
    .details =
        "A checked program runs this itself. It prints a raw report only if it cannot, as on "
        "a machine without the bobbin command. The result goes to standard error.",
    .examples = "bobbin symbolize < report.txt",
});

}  // namespace
}  // namespace bobbin::toolchain
