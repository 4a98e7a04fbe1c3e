// A subcommand is a class that declares its options and runs. It registers itself from its own
// file, so there is no list to edit:
//
//   class Greet : public Command {
//     void declare(Options& options) override { options.flag("--loud", loud_, "Shout"); }
//     int run(const Arguments& arguments) override { ... }
//     bool loud_ = false;
//   };
//   const Registration<Greet> kGreet({.name = "greet", .summary = "Say hello", ...});
//
// Options are plain data. The parser, the help, the manual page and shell completion all read them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "toolchain/support/text.h"

namespace bobbin::toolchain {

struct Option {
  using Variable = std::variant<bool*, int*, double*, std::string*, Strings*>;

  std::string names;       // "--jobs" or "-j,--jobs"
  std::string value_name;  // empty for a flag
  std::string help;
  Variable variable;
  Strings suggestions{};  // for shell completion
  bool greedy = false;
};

class Options {
 public:
  void flag(std::string names, bool& variable, std::string help) {
    all_.push_back({std::move(names), "", std::move(help), &variable});
  }
  // Takes one value. Numbers must not be negative. A Strings variable lets the option be repeated.
  void value(std::string names, std::string value_name, Option::Variable variable, std::string help,
             Strings suggestions = {}) {
    all_.push_back({std::move(names), std::move(value_name), std::move(help), variable,
                    std::move(suggestions)});
  }
  // Takes every word up to the next option.
  void values(std::string names, std::string value_name, Strings& variable, std::string help) {
    value(std::move(names), std::move(value_name), &variable, std::move(help));
    all_.back().greedy = true;
  }

  const std::vector<Option>& all() const { return all_; }

 private:
  std::vector<Option> all_;
};

// What a command makes of the words that are not its options.
enum class Operands {
  kPlain,              // names; an unknown option is an error
  kCompilerArguments,  // unknown options are kept among them; "--" starts the program's arguments
  kProgram,            // the first names a program, and all that follows is for that program
};

struct Arguments {
  Strings operands;
  Strings for_program;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Options& options) = 0;
  // Returns the exit status, or throws an Error.
  virtual int run(const Arguments& arguments) = 0;
};

struct Description {
  std::string_view name;
  std::string_view summary;     // one line, without a full stop
  std::string_view usage{};     // what follows "bobbin NAME [OPTIONS]"
  std::string_view details{};   // paragraphs, one a line; they are wrapped for display
  std::string_view examples{};  // command lines, one a line
  Operands operands = Operands::kPlain;
};

struct RegisteredCommand {
  Description description;
  std::unique_ptr<Command> (*make)();
};

void register_command(const RegisteredCommand& command) noexcept;
// Sorted by name.
const std::vector<RegisteredCommand>& registered_commands();

template <class Type>
struct Registration {
  explicit Registration(const Description& description) noexcept {
    register_command({description, make});
  }
  static std::unique_ptr<Command> make() { return std::make_unique<Type>(); }
};

}  // namespace bobbin::toolchain
