// The records about destructors and keys.

#include <fmt/core.h>

#include <algorithm>

#include "toolchain/trace/decoder.h"

namespace bobbin::toolchain::trace {

bool Decoder::read_destructor_record(const Record& record) {
  const auto [destructor, object, caller, module, offset] = record.values;
  if (record.type == Type::kDestroy) return destroy(static_cast<Index>(record.values[0]));
  if (record.type != Type::kRegisterLocal && record.type != Type::kRegisterStatic) return false;

  const bool is_local = record.type == Type::kRegisterLocal;
  Action action{is_local ? Kind::kDestroy : Kind::kStaticDestroy};
  action.name =
      is_local ? memory().tls_variable(module, offset) : memory().ask(Names::kSymbol, object);
  action.source = is_local ? memory().ask(Names::kTlsDeclaration, module, offset)
                           : memory().ask(Names::kDeclaration, object);
  // For an array, compilers register a function of their own making, and no object. gcc gives that
  // function the line of the declaration, and clang gives it to the call.
  if (object == 0) {
    action.name = memory().ask(Names::kDeclaredAt, destructor);
    if (!action.name.empty()) action.source = memory().ask(Names::kLine, destructor);
  }
  if (action.source.empty()) action.source = line(caller);
  if (action.name.empty()) action.name = memory().ask(Names::kDeclaredAtCall, caller);
  if (action.name.empty()) {
    action.name = memory().describe(memory().at(object) != nullptr ? object : destructor);
    if (object == 0) action.source = memory().ask(Names::kLine, destructor);
  }
  meanings_[index_] = trace_.actions.number_of(action);
  if (!is_local) return true;
  thread().registered.push_back(index_);
  action.kind = Kind::kRegister;
  return emit(action, object);
}

bool Decoder::destroy(Index registration) {
  std::vector<Index>& registered = thread().registered;
  const auto found = std::find(registered.rbegin(), registered.rend(), registration);
  if (found != registered.rend()) registered.erase(found.base() - 1);
  thread().values.end_round();
  // Every C++ program has a dozen of these, none of its own making.
  const Record& record = log_.at(registration);
  const std::uint64_t object = record.values[1];
  const Mapping* owner = memory().at(object != 0 ? object : record.values[0]);
  if (record.type == Type::kRegisterStatic && owner != nullptr &&
      is_compilers_library(owner->name)) {
    return true;
  }
  return emit(meaning(registration), object);
}

bool Decoder::read_key_record(const Record& record) {
  const auto [a, b, c, d, e] = record.values;
  Keys& keys = process_->keys;
  switch (record.type) {
    case Type::kKeyCreate: {
      Key& key = keys[a] = {"", c, c != 0 ? memory().describe(c) : "", ++keys_made_};
      const std::string& variable = memory().ask(Names::kSymbol, b);
      key.name = fmt::format("key {}{}", key.serial, variable.empty() ? "" : " '" + variable + "'");
      return emit({.kind = Kind::kKeyCreate,
                   .name = key.name,
                   .source = line(d),
                   .detail = c != 0 ? "destructor " + key.destructor_name : ""});
    }
    case Type::kKeyDelete:
      emit(Kind::kKeyDelete, keys[a].name, b);
      keys.erase(a);
      return true;
    case Type::kKeySet:
      thread().values.set(a, keys[a], b);
      return emit(b != 0 ? Kind::kKeySet : Kind::kKeyClear, keys[a].name, c, b);
    case Type::kKeyDestroy: {
      const Key& key = thread().values.destroy(keys, a, b);
      const char* how = c == 0                             ? "by {}"
                        : run_.runtime == Runtime::kBobbin ? "skipping {}, which is unloaded"
                                                           : "by {}, WHICH IS UNLOADED";
      return emit({.kind = Kind::kKeyDestroy,
                   .round = thread().values.round(),
                   .name = key.name,
                   .detail = fmt::format(fmt::runtime(how), key.destructor_name)},
                  b);
    }
    default:
      return false;
  }
}

}  // namespace bobbin::toolchain::trace
