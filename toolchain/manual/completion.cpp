// bobbin completion: a shell's completion script, written from what the subcommands declare.

#include "toolchain/cli/help.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

// With no suggestion of ours, the shell offers file names.
constexpr std::string_view kBash = R"(# Completion for bobbin.
_bobbin() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} choices=
  if ((COMP_CWORD == 1)); then
    choices='{} --help --version'
  else
    case "${{COMP_WORDS[1]}} $previous $word" in
{}    esac
  fi
  # shellcheck disable=SC2207  # zsh has no mapfile
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _bobbin bobbin
)";
// zsh can run bash's completions, once its own system has been started.
constexpr std::string_view kZshPreamble =
    R"((( $+functions[compdef] )) || { autoload -U compinit && compinit -i }
autoload -U +X bashcompinit && bashcompinit
)";
constexpr std::string_view kScenarioNames = "$(bobbin suite --list 2>/dev/null | cut -d' ' -f1)";

std::string bash_script() {
  Strings names;
  std::string cases;
  for (const RegisteredCommand& command : registered_commands()) {
    const std::string& name = names.emplace_back(command.description.name);
    Strings flags{"--help"};
    for (const Option& option : options_of(command)) {
      flags.push_back(split(option.names, ",").back());
      if (option.value_name.empty() || flags.back() == "--show") continue;
      cases += fmt::format("      '{} {} '*) choices='{}' ;;\n", name, flags.back(),
                           join(option.suggestions, " "));
    }
    cases += fmt::format("      '{} '*' -'*) choices='{}' ;;\n", name, join(flags, " "));
  }
  cases += fmt::format("      'suite '*) choices={} ;;\n", kScenarioNames);
  return fmt::format(kBash, join(names, " "), cases);
}

class Completion : public Command {
  void declare(Options&) override {}

  int run(const Arguments& arguments) override {
    const std::string shell = join(arguments.operands, " ");
    if (shell != "bash" && shell != "zsh") fail("name a shell: bash or zsh");
    if (shell == "zsh") fmt::print("{}", kZshPreamble);
    fmt::print("{}", bash_script());
    return 0;
  }
};

const Registration<Completion> kCompletion({
    .name = "completion",
    .summary = "Print the completion script for bash or zsh",
    .usage = "SHELL",
    .examples = "source <(bobbin completion bash)",
});

}  // namespace
}  // namespace bobbin::toolchain
