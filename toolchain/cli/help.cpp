#include "toolchain/cli/help.h"

#include <fmt/core.h>

namespace bobbin::toolchain {
namespace {

constexpr std::size_t kWidth = 80;

// A term, with its explanation in a column that starts at `column`.
std::string entry(std::string_view term, std::string_view explanation, std::size_t column) {
  std::string text = wrap(explanation, column, kWidth) + '\n';
  if (term.size() + 4 > column) return fmt::format("  {}\n{}", term, text);
  return text.replace(2, term.size(), term);
}

}  // namespace

std::vector<Option> options_of(const RegisteredCommand& command) {
  Options options;
  command.make()->declare(options);
  return options.all();
}

std::string synopsis(const Option& option) {
  return std::string(trim(replace_all(option.names, ",", ", ") + ' ' + option.value_name));
}

std::string general_help() {
  std::string text = fmt::format("Usage: bobbin COMMAND [OPTIONS] ...\n\n{}\n\nCommands:\n",
                                 wrap(kPurpose, 0, kWidth));
  for (const RegisteredCommand& command : registered_commands()) {
    text += entry(command.description.name, command.description.summary, 14);
  }
  return text + R"(
Examples:
  bobbin compare -O2 pool.cpp      does it behave the same on glibc and Bobbin?
  bobbin suite --arch aarch64      run the scenarios under QEMU
  bobbin suite --show A1           read one scenario's lesson
  bobbin c++ -o pool pool.cpp      build against Bobbin
  bobbin run ./pool                run it, or a program built by plain g++

'bobbin COMMAND --help' tells more, and 'bobbin --version' prints the version.
)";
}

std::string command_help(const Description& command, const Options& options) {
  const std::string usage = fmt::format("bobbin {} [OPTIONS] {}", command.name, command.usage);
  std::string text = fmt::format("Usage: {}\n\n{}.\n", trim(usage), command.summary);
  for (const std::string& paragraph : split(command.details, "\n")) {
    text += fmt::format("\n{}\n", wrap(paragraph, 0, kWidth));
  }
  text += "\nOptions:\n";
  for (const Option& option : options.all()) text += entry(synopsis(option), option.help, 22);
  text += entry("-h, --help", "Print this help", 22);
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const std::string& example : split(command.examples, "\n")) text += "  " + example + '\n';
  return text;
}

}  // namespace bobbin::toolchain
