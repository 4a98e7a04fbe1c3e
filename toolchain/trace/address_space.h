// From the addresses of a running process to names and source lines.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "toolchain/symbols/symbolizer.h"

namespace bobbin::toolchain::trace {

// One file's answers. A trace asks about the same few addresses again and again.
class Names {
 public:
  enum Question {
    kSymbol,
    kDeclaration,
    kTlsVariable,
    kTlsDeclaration,
    kLine,
    kLineOfCall,
    kDeclaredAt,
    kDeclaredAtCall,
    kQuestions
  };

  explicit Names(fs::path path) : path_(std::move(path)) {}
  const std::string& answer(Question question, std::uint64_t address);

 private:
  fs::path path_;
  std::unique_ptr<Symbolizer> symbolizer_;  // most libraries are never asked about
  std::unordered_map<std::uint64_t, std::string> answers_[kQuestions];
};

struct Mapping {
  std::string name;  // the file's, without its folder
  std::uint64_t bias;
  std::uint64_t start;
  std::uint64_t end;
  Names* names;  // null for the C library and the tracer, whose lines would only mislead
  std::optional<std::uint32_t> finalised_by{};  // a thread
};

class AddressSpace {
 public:
  void add(const Mapping& mapping) { mappings_.insert_or_assign(mapping.start, mapping); }
  void remove(std::uint64_t start) { mappings_.erase(start); }
  // Null if no module is there.
  Mapping* at(std::uint64_t address);

  // Empty if unknown.
  const std::string& ask(Names::Question question, std::uint64_t address);
  // A symbol, or else "libfoo.so+0x1234".
  std::string describe(std::uint64_t address);
  // For the questions about TLS, which take an offset in the block of the module at an address.
  const std::string& ask(Names::Question question, std::uint64_t module, std::uint64_t offset);
  std::string tls_variable(std::uint64_t module, std::uint64_t offset);

 private:
  std::map<std::uint64_t, Mapping> mappings_;
};

}  // namespace bobbin::toolchain::trace
