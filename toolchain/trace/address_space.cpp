#include "toolchain/trace/address_space.h"

#include <fmt/core.h>

namespace bobbin::toolchain::trace {

const std::string& Names::answer(Question question, std::uint64_t address) {
  const auto [entry, is_new] = answers_[question].try_emplace(address);
  if (!is_new) return entry->second;
  if (!symbolizer_) symbolizer_ = std::make_unique<Symbolizer>(path_);
  switch (question) {
    case kSymbol:
      return entry->second = symbolizer_->name_at(address);
    case kTlsVariable:
      return entry->second = symbolizer_->tls_name_at(address);
    case kDeclaration:
      return entry->second = symbolizer_->declaration_at(address).text();
    case kTlsDeclaration:
      return entry->second = symbolizer_->tls_declaration_at(address).text();
    case kLine:
      return entry->second = symbolizer_->line_at(address).text();
    case kLineOfCall:
      return entry->second = symbolizer_->line_of_call(address).text();
    case kDeclaredAt:
      return entry->second = symbolizer_->variable_declared_at(symbolizer_->line_at(address));
    default:
      return entry->second = symbolizer_->variable_declared_at(symbolizer_->line_of_call(address));
  }
}

Mapping* AddressSpace::at(std::uint64_t address) {
  auto after = mappings_.upper_bound(address);
  if (after == mappings_.begin()) return nullptr;
  Mapping& mapping = (--after)->second;
  return address < mapping.end ? &mapping : nullptr;
}

const std::string& AddressSpace::ask(Names::Question question, std::uint64_t address) {
  const Mapping* mapping = at(address);
  return ask(question, address, mapping != nullptr ? address - mapping->bias : 0);
}

const std::string& AddressSpace::ask(Names::Question question, std::uint64_t module,
                                     std::uint64_t offset) {
  static const std::string kUnknown;
  const Mapping* mapping = at(module);
  if (mapping == nullptr || mapping->names == nullptr) return kUnknown;
  return mapping->names->answer(question, offset);
}

std::string AddressSpace::describe(std::uint64_t address) {
  if (const std::string& name = ask(Names::kSymbol, address); !name.empty()) return name;
  const Mapping* mapping = at(address);
  if (mapping == nullptr) return "?";
  return fmt::format("{}+{:#x}", mapping->name, address - mapping->bias);
}

std::string AddressSpace::tls_variable(std::uint64_t module, std::uint64_t offset) {
  const Mapping* mapping = at(module);
  if (mapping == nullptr) return "";
  const std::string& name = ask(Names::kTlsVariable, module, offset);
  return name.empty() ? fmt::format("{} TLS+{}", mapping->name, offset) : name;
}

}  // namespace bobbin::toolchain::trace
