#include "toolchain/cli/command.h"

#include <algorithm>

namespace bobbin::toolchain {
namespace {

std::vector<RegisteredCommand>& registry() {
  static std::vector<RegisteredCommand> commands;
  return commands;
}

}  // namespace

void register_command(const RegisteredCommand& command) noexcept {
  const auto next = std::find_if(registry().begin(), registry().end(), [&](const auto& other) {
    return other.description.name > command.description.name;
  });
  registry().insert(next, command);
}

const std::vector<RegisteredCommand>& registered_commands() { return registry(); }

}  // namespace bobbin::toolchain
