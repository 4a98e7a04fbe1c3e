// All that `bobbin inspect` finds out, ready to be written as text, JSON or a page.
#pragma once

#include <optional>

#include "toolchain/inspect/forecast.h"

namespace bobbin::toolchain::inspect {

// A module, and where its block goes.
struct Block {
  const Module* module;
  // Known for a program and the libraries that it starts with, up to the first that is missing.
  std::optional<std::int64_t> tp_offset{};
  // Without those that an earlier module defines too: nothing ever uses this module's copy.
  std::vector<const Variable*> variables{};
  std::map<std::string, Models> imports{};  // by demangled name

  std::optional<std::int64_t> tp_offset_of(const Variable& variable) const;
};

// A stretch of a thread's memory.
struct Region {
  enum class Kind { kControl, kTdata, kTbss, kPadding, kSpare };

  Kind kind;
  std::string label;
  // From the thread pointer; for a library by itself, from the start of its block.
  std::optional<std::int64_t> offset{};
  std::optional<std::uint64_t> size{};
  const Block* block = nullptr;
};
std::string_view name_of(Region::Kind kind);

class Inspection {
 public:
  // Without a runtime, it takes the one that the file was linked against.
  Inspection(const fs::path& path, std::optional<Runtime> chosen, const Strings& dlopen);
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;

  // "a dynamic program for x86_64, on glibc"
  std::string summary() const;
  // What a reader should know about the limits of this inspection.
  Strings notes() const;

  Module file;
  Runtime runtime;
  Libraries libraries;
  LinkMap map;
  std::vector<Block> blocks;    // the file's first; only libraries that have or use TLS
  std::vector<Region> regions;  // from low addresses to high
  // The thread pointer points at or before this region, or past them all. Only for a program.
  std::optional<std::size_t> region_at_tp;
  std::optional<Forecast> forecast;

 private:
  void place_blocks(GlibcArea& glibc);
  void add_block_regions();
  void add_runtime_regions(std::uint64_t surplus);
};

std::string as_text(const Inspection& inspection);
std::string as_json(const Inspection& inspection);

// The tables and sentences that the text and the page share.
using Table = std::vector<Strings>;  // the first row is the heading
Table variable_table(const Block& block);
std::string block_summary(const Block& block);
Table forecast_table(const Forecast& forecast);
Strings forecast_verdict(const Forecast& forecast);
Table cure_table(const Cures& cures);

}  // namespace bobbin::toolchain::inspect
