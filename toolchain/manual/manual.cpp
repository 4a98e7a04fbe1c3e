// bobbin manual: the manual page, written from what the subcommands declare.

#include <fmt/core.h>

#include "toolchain/cli/help.h"

namespace bobbin::toolchain {
namespace {

constexpr std::string_view kEnding = R"(.SH ENVIRONMENT
.TP
.B BOBBIN_COMPILER
gcc or clang: the default for \fB\-\-compiler\fR in cc, c++, check, compare and trace.
.TP
.B BOBBIN_CACHE
Where the suite keeps what it has built.
The default is \fI$XDG_CACHE_HOME/bobbin\fR, or \fI\(ti/.cache/bobbin\fR.
.TP
.B NO_COLOR
If set, there is no colour even on a terminal.
.SH EXIT STATUS
0 for success, 1 for a difference or a failed scenario, and 2 for trouble.
The commands run, check and trace exit as their program does.
.SH SEE ALSO
.BR gcc (1),
.BR ld.so (8),
and the pages in \fIshare/doc/bobbin\fR under the installation's prefix.
)";

// A line of text that troff will not take for a request.
std::string line(std::string_view text) {
  const std::string escaped = replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
  return "\\&" + replace_all(escaped, "'", "\\(aq") + '\n';
}

std::string section(const RegisteredCommand& registered) {
  const Description& command = registered.description;
  std::string text =
      ".SS " + line(fmt::format("bobbin {} [OPTIONS] {}", command.name, command.usage));
  text += line(std::string(command.summary) + '.');
  for (const std::string& paragraph : split(command.details, "\n"))
    text += ".PP\n" + line(paragraph);
  for (const Option& option : options_of(registered)) {
    text += ".TP\n.B " + line(synopsis(option)) + line(option.help);
  }
  text += ".PP\n.RS\n.EX\n";
  for (const std::string& example : split(command.examples, "\n")) text += line(example);
  return text + ".EE\n.RE\n";
}

class Manual : public Command {
  void declare(Options&) override {}

  int run(const Arguments&) override {
    fmt::print(
        ".TH BOBBIN 1 \"\" \"Bobbin {}\" \"User Commands\"\n.SH NAME\n"
        "bobbin \\- build and run programs on a small TLS runtime, beside glibc\n"
        ".SH SYNOPSIS\n.B bobbin\n.I COMMAND\n[OPTIONS] ...\n.SH DESCRIPTION\n{}"
        ".PP\n\\fBbobbin\\-cc\\fR and \\fBbobbin\\-c++\\fR are \\fBbobbin cc\\fR and "
        "\\fBbobbin c++\\fR in one word.\n.SH COMMANDS\n",
        BOBBIN_VERSION, line(kPurpose));
    for (const RegisteredCommand& command : registered_commands())
      fmt::print("{}", section(command));
    fmt::print("{}", kEnding);
    return 0;
  }
};

const Registration<Manual> kManual({
    .name = "manual",
    .summary = "Print the manual page",
    .examples = "bobbin manual | man -l -",
});

}  // namespace
}  // namespace bobbin::toolchain
