// The memory map of a thread, and the variables of each module.

#include <fmt/core.h>

#include "toolchain/html/page.h"
#include "toolchain/html/pages.h"
#include "toolchain/inspect/inspection.h"

namespace bobbin::toolchain::html {
namespace {

using inspect::Inspection;
using inspect::Region;

std::string variables_in(const Region& region) {
  Strings names;
  for (const inspect::Variable* variable : region.block->variables) {
    const bool in_image = variable->offset < region.block->module->image_size;
    if (in_image == (region.kind == Region::Kind::kTdata)) names.push_back(variable->name);
  }
  return join(names, ", ");
}

void add_map(Element body, const Inspection& inspection) {
  body.add("h2", inspection.file.is_program() ? "A thread's memory" : "The block");
  body.add_legend({{"tdata", ".tdata: copied from the file"},
                   {"tbss", ".tbss: starts as zero"},
                   {"control", "the runtime's"},
                   {"spare", "for dlopen"},
                   {"padding", "padding"}});
  Element map = body.add("div.map");
  for (std::size_t at = 0; at <= inspection.regions.size(); ++at) {
    if (inspection.region_at_tp == at) {
      map.add("div.pointer");
      map.add("div.pointer",
              fmt::format("thread pointer ({})", inspection.file.target->thread_pointer));
    }
    if (at == inspection.regions.size()) break;
    const Region& region = inspection.regions[at];
    map.add("div.number.faint", region.offset ? std::to_string(*region.offset) : "");
    Element box = map.add(fmt::format("div.region.{}", name_of(region.kind)), region.label);
    if (region.size) box.add("span.number", count_of(*region.size, "byte"));
    if (region.block != nullptr) box.add("div", variables_in(region));
  }
}

void add_forecast(Element body, const inspect::Forecast& forecast) {
  body.add("h2", "dlopen under glibc");
  body.add(forecast.refusal() != nullptr ? "p.verdict.bad" : "p.verdict.good",
           join(forecast_verdict(forecast), " "));
  body.add_table(forecast_table(forecast), 2);
  body.add_table(cure_table(forecast.cures));
}

}  // namespace

std::string inspection_page(const Inspection& inspection) {
  const Page page(inspection.file.path.string(), inspection.summary());
  Element body = page.body();
  for (const std::string& note : inspection.notes()) body.add("p.verdict.other", note);
  if (inspection.forecast) add_forecast(body, *inspection.forecast);
  if (!inspection.regions.empty()) add_map(body, inspection);
  for (const inspect::Block& block : inspection.blocks) {
    body.add("h2", block.module->path.filename().string());
    body.add("p.faint", block_summary(block));
    body.add_table(variable_table(block), 3);
  }
  return page.text();
}

}  // namespace bobbin::toolchain::html
