#include "toolchain/cli/parse.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <type_traits>

#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

template <class Value>
void add_option(CLI::App& app, const Option& option, Value& variable) {
  if constexpr (std::is_same_v<Value, bool>) {
    app.add_flag(option.names, variable);
  } else if constexpr (std::is_same_v<Value, Strings>) {
    app.add_option(option.names, variable)->allow_extra_args(option.greedy);
  } else {
    CLI::Option* added = app.add_option(option.names, variable)->take_last();
    if constexpr (std::is_arithmetic_v<Value>) {
      added->check([](const std::string& text) {
        Value number{};
        const bool valid = CLI::detail::lexical_cast(text, number) && number >= 0;
        return valid ? "" : fmt::format("expected a number, 0 or more, but got '{}'", text);
      });
    }
  }
}

// Removes the first "--" and what follows it, and returns the latter.
Strings cut_at_double_dash(Strings& words) {
  const auto mark = std::find(words.begin(), words.end(), "--");
  Strings rest(mark == words.end() ? mark : mark + 1, words.end());
  words.erase(mark, words.end());
  return rest;
}

}  // namespace

std::optional<Arguments> parse(const Description& command, const Options& options, Strings words) {
  const auto misuse = [&](std::string_view cause) {
    fail("{}; see 'bobbin {} --help'", cause, command.name);
  };
  const bool for_compiler = command.operands == Operands::kCompilerArguments;
  const bool for_program = command.operands == Operands::kProgram;

  CLI::App app;
  // Among other arguments, -h belongs to the linker.
  app.set_help_flag(for_compiler && words.size() > 1 ? "--help" : "-h,--help");
  app.allow_extras()->prefix_command(for_program);
  for (const Option& option : options.all()) {
    std::visit([&](auto* variable) { add_option(app, option, *variable); }, option.variable);
  }

  const Strings after_dashes = for_program ? Strings() : cut_at_double_dash(words);
  try {
    app.parse(Strings(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    misuse(error.what());
  }
  Strings rest = app.remaining();
  if (for_compiler) return Arguments{rest, after_dashes};

  for (const std::string& word : rest) {
    if (word.size() > 1 && word[0] == '-' && word != "--") misuse("unknown option " + word);
    if (for_program) break;
  }
  if (!for_program) return Arguments{rest + after_dashes, {}};
  if (!rest.empty() && rest.front() == "--") rest.erase(rest.begin());
  if (rest.empty()) misuse("name a program");
  return Arguments{{rest.front()}, {rest.begin() + 1, rest.end()}};
}

}  // namespace bobbin::toolchain
