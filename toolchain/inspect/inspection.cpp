#include "toolchain/inspect/inspection.h"

#include <array>

#include "toolchain/support/error.h"
#include "toolchain/symbols/symbol_table.h"

namespace bobbin::toolchain::inspect {
namespace {

using Kind = Region::Kind;

Runtime choose_runtime(const Module& file, std::optional<Runtime> chosen, bool for_dlopen) {
  if (!for_dlopen)
    return chosen.value_or(file.linked_to_bobbin ? Runtime::kBobbin : Runtime::kGlibc);
  if (chosen == Runtime::kBobbin) fail("--dlopen predicts what glibc does; leave out --runtime");
  if (file.kind != ElfKind::kDynamicProgram) {
    fail("{}: is not a dynamic program; --dlopen needs the program that will load the libraries",
         file.path.string());
  }
  return Runtime::kGlibc;
}

// `earlier_exports` are the symbols that the modules before this one define.
Block describe(const Module& module, const std::set<std::string>& earlier_exports) {
  Block block{&module};
  std::set<std::string_view> own;
  for (const Variable& variable : module.variables) {
    if (module.exports.contains(variable.symbol) && earlier_exports.contains(variable.symbol)) {
      continue;
    }
    block.variables.push_back(&variable);
    own.insert(variable.symbol);
  }
  for (const Access& access : module.accesses) {
    if (access.symbol.empty() || own.contains(access.symbol)) continue;
    block.imports[demangle(access.symbol)].insert(access.model);
  }
  return block;
}

std::int64_t end_of(const Region& region) {
  return *region.offset + static_cast<std::int64_t>(*region.size);
}

}  // namespace

std::string_view name_of(Region::Kind kind) {
  constexpr std::array kNames{"control", "tdata", "tbss", "padding", "spare"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::optional<std::int64_t> Block::tp_offset_of(const Variable& variable) const {
  if (!tp_offset) return std::nullopt;
  return *tp_offset + static_cast<std::int64_t>(variable.offset);
}

Inspection::Inspection(const fs::path& path, std::optional<Runtime> chosen, const Strings& dlopen)
    : file(path),
      runtime(choose_runtime(file, chosen, !dlopen.empty())),
      libraries(file, runtime),
      map(libraries, preloads_of_environment()) {
  GlibcArea glibc(*file.target, Tunables::of_environment());
  place_blocks(glibc);
  glibc.add_surplus();
  add_block_regions();
  if (file.is_program()) add_runtime_regions(glibc.spare());
  if (!dlopen.empty()) forecast = forecast_dlopen(libraries, dlopen);
}

void Inspection::place_blocks(GlibcArea& glibc) {
  tls::StaticLayout bobbin(file.target->tls);
  const std::size_t known = !file.is_program()      ? 0
                            : map.missing().empty() ? map.loaded().size()
                                                    : map.missing().front().position;
  std::set<std::string> exports;
  for (std::size_t index = 0; index < map.loaded().size(); ++index) {
    const Module& module = *map.loaded()[index];
    if (index != 0 && !module.has_block() && module.accesses.empty()) continue;
    blocks.push_back(describe(module, exports));
    exports.insert(module.exports.begin(), module.exports.end());
    if (index < known && module.has_block()) {
      blocks.back().tp_offset =
          runtime == Runtime::kGlibc ? glibc.place(module.block) : bobbin.place(module.block);
    }
  }
}

void Inspection::add_block_regions() {
  for (const Block& block : blocks) {
    if (file.is_program() && !block.tp_offset) continue;
    const Module& module = *block.module;
    const std::string name = module.path.filename();
    const Region data{Kind::kTdata, name + " .tdata", block.tp_offset.value_or(0),
                      module.image_size, &block};
    const Region zeros{Kind::kTbss, name + " .tbss", end_of(data),
                       module.block.size - module.image_size, &block};
    for (const Region& region : {data, zeros}) {
      if (region.size != 0) regions.push_back(region);
    }
  }
  std::sort(regions.begin(), regions.end(),
            [](const Region& a, const Region& b) { return a.offset < b.offset; });
}

void Inspection::add_runtime_regions(std::uint64_t surplus) {
  const arch::TlsAbi abi = file.target->tls;
  const bool below = abi.variant == arch::Variant::kBelowTp;
  const std::int64_t anchor = -abi.tp_bias;
  std::vector<Region> all;
  if (!below) all.push_back({Kind::kControl, "the runtime's record of the thread"});
  if (abi.gap != 0) all.push_back({Kind::kControl, "TCB", anchor, abi.gap});

  std::int64_t start = anchor + static_cast<std::int64_t>(abi.gap);
  if (below && !regions.empty()) start = *regions.front().offset;
  std::int64_t end = start;
  const auto pad_to = [&](std::int64_t offset) {
    if (offset > end) all.push_back({Kind::kPadding, "padding", end, offset - end});
  };
  for (const Region& region : regions) {
    pad_to(*region.offset);
    all.push_back(region);
    end = end_of(region);
  }
  if (below) {
    pad_to(anchor);
    all.push_back({Kind::kControl, "TCB, and the runtime's record of the thread", anchor});
  } else if (abi.gap == 0) {
    all.front().label += ", and TCB";
  }

  if (file.kind == ElfKind::kDynamicProgram && runtime == Runtime::kBobbin) {
    all.push_back({Kind::kSpare, "DTV, and the reserve for dlopen"});
  } else if (file.kind == ElfKind::kDynamicProgram && map.missing().empty()) {
    const std::int64_t offset = below ? start - static_cast<std::int64_t>(surplus) : end;
    all.insert(below ? all.begin() : all.end(),
               {Kind::kSpare, "spare static TLS, for dlopen", offset, surplus});
  }
  regions = std::move(all);
  region_at_tp = std::find_if(regions.begin(), regions.end(),
                              [](const Region& region) { return region.offset >= 0; }) -
                 regions.begin();
}

std::string Inspection::summary() const {
  constexpr std::array kKinds{"a dynamic program", "a static program", "a shared library",
                              "an object file"};
  std::string text =
      fmt::format("{} for {}", kKinds.at(static_cast<std::size_t>(file.kind)), file.target->name);
  if (!file.is_program()) return text;
  const bool below = file.target->tls.variant == arch::Variant::kBelowTp;
  return fmt::format("{} (TLS variant {}), on {}", text, below ? "II" : "I", name_of(runtime));
}

Strings Inspection::notes() const {
  Strings notes;
  for (const LinkMap::Missing& missing : map.missing()) {
    notes.push_back(fmt::format(
        "Cannot find {}, which {} needs, so later libraries have no offsets. Name its folder in "
        "LD_LIBRARY_PATH.",
        missing.name, missing.asker->name()));
  }
  if (file.kind == ElfKind::kLibrary && file.has_block()) {
    notes.emplace_back(
        "Where this block lies from the thread pointer depends on the program. Inspect one that "
        "needs the library, or use 'bobbin inspect PROGRAM --dlopen LIBRARY'.");
  }
  return notes;
}

}  // namespace bobbin::toolchain::inspect
