// The records about libraries and the heap.

#include <fmt/core.h>

#include <cstring>

#include "rt/tls/limits.h"
#include "toolchain/inspect/libraries.h"
#include "toolchain/trace/decoder.h"

namespace bobbin::toolchain::trace {

bool Decoder::read_library_record(const Record& record) {
  if (record.type == Type::kText) {
    const auto* bytes = reinterpret_cast<const char*>(record.values.data());
    thread().text.append(bytes, strnlen(bytes, sizeof record.values));
    return true;
  }
  Mapping* mapping = memory().at(record.values[0]);
  switch (record.type) {
    case Type::kPresent:
    case Type::kLoad:
      return load(record, std::exchange(thread().text, ""));
    case Type::kLoadFailed:
      return emit(Kind::kLoadFailed, fs::path(std::exchange(thread().text, "")).filename(),
                  record.values[0]);
    case Type::kClose:
      return emit(Kind::kClose, mapping != nullptr ? mapping->name : "", record.values[1]);
    case Type::kFinalise:
      if (mapping != nullptr) mapping->finalised_by = thread_;
      return true;
    case Type::kUnload:
      return mapping == nullptr || unload(*mapping);
    default:
      return false;
  }
}

bool Decoder::load(const Record& record, fs::path path) {
  const auto [bias, start, end, size, offset] = record.values;
  const bool is_program = !std::exchange(seen_program_, true);
  if (is_program) path = program_;
  // QEMU looks in the target's own tree first.
  const fs::path in_sysroot = sysroot(*trace_.target) / path.relative_path();
  std::error_code error;
  if (fs::exists(in_sysroot, error)) path = in_sysroot;
  const std::string name = path.filename();
  // A function that ends in a call seems to have been called from one of these.
  const bool is_ours = inspect::is_part_of_glibc(name) || name.ends_with("libbobbin.so") ||
                       path.native().starts_with("/proc/");
  memory().add(
      {name, bias, start, end, is_ours ? nullptr : &files_.try_emplace(path, path).first->second});
  if (record.type == Type::kPresent) first_blocks_ += size;

  if (is_program && size != 0) run_.program_block = static_cast<std::int64_t>(offset);
  if (is_ours) return true;
  const Action action{.kind = Kind::kLoad, .size = size, .name = name};
  const std::uint32_t remark = trace_.remarks.number_of(size != 0 ? place_of_tls(record) : "");
  if (record.type == Type::kLoad) return emit(action, start, remark);
  if (size != 0) first_modules_.emplace_back(action, remark);
  return true;
}

std::string Decoder::place_of_tls(const Record& record) const {
  const auto offset = static_cast<std::int64_t>(record.values[4]);
  if (record.values[4] == tracer::kNoOffset) return "on the heap, at first use";
  if (record.type == Type::kPresent) return fmt::format("at TP{:+}", offset);
  if (run_.runtime == Runtime::kGlibc) return fmt::format("at TP{:+}, in spare static TLS", offset);
  const tls::Quotas quotas = tls::quotas_for(trace_.target->bits);
  const auto distance = static_cast<std::uint64_t>(offset + trace_.target->tls.tp_bias);
  const std::uint64_t started_with = first_blocks_ + 2 * tls::kSeamAlignment;
  const bool in_reserve = distance < started_with + quotas.initial_exec + quotas.ordinary;
  return in_reserve ? fmt::format("at TP{:+}, in the reserve", offset) : "in memory of its own";
}

// Whichever thread noticed, it was the work of the one that ran the library's finalisers.
bool Decoder::unload(const Mapping& mapping) {
  const std::uint32_t witness = std::exchange(thread_, mapping.finalised_by.value_or(thread_));
  emit({.kind = Kind::kUnload, .name = mapping.name}, mapping.start);
  thread_ = witness;
  memory().remove(mapping.start);
  return true;
}

bool Decoder::read_heap_record(const Record& record) {
  const auto [block, size, is_array, caller, cookie] = record.values;
  const bool is_new = record.type == Type::kNew;
  if (!is_new && record.type != Type::kDelete) return false;
  // One form calls another: the outer new is recorded last, and the outer delete first.
  const bool nested = thread().previous.type == record.type && thread().previous.values[0] == block;
  if (nested && !is_new) return true;

  const Action action{
      .kind = is_new ? Kind::kNew : Kind::kDelete,
      .size = size,
      .cookie = cookie % (1U << tracer::kCookieCountShift),
      .elements = cookie >> tracer::kCookieCountShift,
      .name = fmt::format("{}{}", is_new ? "new" : "delete", is_array != 0 ? "[]" : ""),
      .source = line(caller)};
  if (nested) {
    run_.events[run_.by_thread[thread_].back()].action = trace_.actions.number_of(action);
  } else {
    emit(action, block);
  }
  if (is_new && is_array != 0) process_->arrays[block] = run_.by_thread[thread_].back();
  if (!is_new && is_array != 0) tell_new_of_cookie(block, action);
  return true;
}

// The cookie is written after new[] returns, so only delete[] can read it.
void Decoder::tell_new_of_cookie(std::uint64_t block, const Action& deletion) {
  const auto made = process_->arrays.extract(block);
  if (made.empty() || deletion.cookie == 0) return;
  std::uint32_t& number = run_.events[made.mapped()].action;
  Action action = trace_.actions[number];
  action.cookie = deletion.cookie;
  action.elements = deletion.elements;
  number = trace_.actions.number_of(action);
}

}  // namespace bobbin::toolchain::trace
