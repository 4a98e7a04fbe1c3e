// A tree of a million events would take gigabytes. So the library writes each action once, and an
// event is that text with its own few numbers.

#include <fmt/format.h>

#include "toolchain/support/json.h"
#include "toolchain/trace/comparison.h"
#include "toolchain/trace/reports.h"

namespace bobbin::toolchain::trace {
namespace {

// The members of an object, without its braces.
std::string members(const Json& object) {
  const std::string text = json_text(object, -1);
  return text.substr(1, text.rfind('}') - 1);
}

Json json_of(const Action& action) {
  Json json{{"event", name_of(action.kind)}};
  for (const auto& [key, text] :
       {std::pair{"name", &action.name}, {"source", &action.source}, {"detail", &action.detail}}) {
    if (!text->empty()) json[key] = *text;
  }
  if (action.size != 0 || action.kind == Kind::kNew) json["size"] = action.size;
  if (action.cookie != 0) json.update({{"cookie", action.cookie}, {"elements", action.elements}});
  if (action.round != 0) json["round"] = action.round;
  return json;
}

Json json_of(const Trace& trace, const std::optional<Parting>& parting) {
  if (!parting) return nullptr;
  Json json{{"thread", parting->thread}, {"position", parting->position}};
  for (std::size_t side = 0; side < 2; ++side) {
    const Event* event = parting->events[side];
    json[lower_case(name_of(trace.runs[side].runtime))] =
        event != nullptr ? json_of(trace.actions[event->action]) : Json();
  }
  return json;
}

template <class Value>
Strings texts_of(const Numbered<Value>& values, auto to_json) {
  Strings texts;
  for (std::size_t at = 0; at < values.size(); ++at) texts.push_back(members(to_json(values[at])));
  return texts;
}

}  // namespace

void write_json(const Trace& trace, std::FILE* file) {
  const Strings actions = texts_of(trace.actions, [](const Action& one) { return json_of(one); });
  const Strings remarks = texts_of(trace.remarks, [](auto& one) { return Json{{"tls", one}}; });
  Strings threads;
  for (std::size_t at = 0; at < trace.threads.size(); ++at)
    threads.push_back(trace.threads.name(at));
  fmt::print(file, "{{{},\n\"runs\":[",
             members({{"program", trace.program},
                      {"target", trace.target->name},
                      {"threads", threads},
                      {"notes", trace.notes},
                      {"first_difference", json_of(trace, first_parting(trace))}}));
  for (const Run& run : trace.runs) {
    fmt::print(file, "\n{{{},\"events\":[",
               members({{"runtime", lower_case(name_of(run.runtime))},
                        {"status", run.outcome.status},
                        {"stdout", run.outcome.out},
                        {"stderr", run.outcome.err},
                        {"tls_offset", run.program_block ? Json(*run.program_block) : Json()},
                        {"lost", run.lost}}));
    for (const Event& event : run.events) {
      fmt::print(file, "\n{{\"thread\":{},{},\"address\":{},\"ns\":{}{}{}}}{}", event.thread,
                 actions[event.action], event.address, event.nanoseconds,
                 event.remark != 0 ? "," : "", event.remark != 0 ? remarks[event.remark] : "",
                 &event != &run.events.back() ? "," : "");
    }
    fmt::print(file, "]}}{}", &run != &trace.runs.back() ? "," : "]}\n");
  }
}

void write_chrome(const Trace& trace, std::FILE* file) {
  const Strings actions = texts_of(trace.actions, [](const Action& action) {
    return Json{{"name", action.text()}, {"cat", name_of(action.kind)}};
  });
  const char* separator = "{\"traceEvents\":[\n";
  for (std::size_t process = 1; const Run& run : trace.runs) {
    // Times are in microseconds. Thread 0 would be taken for the kernel's idle task.
    const auto write = [&](std::string_view own, std::size_t thread, std::uint64_t time,
                           std::string_view phase) {
      fmt::print(file, R"({}{{{},"ph":{},"pid":{},"tid":{},"ts":{}.{:03}}})",
                 std::exchange(separator, ",\n"), own, phase, process,
                 (process - 1) * trace.threads.size() + thread + 1, time / 1000, time % 1000);
    };
    const auto label = [&](const char* what, std::string_view name, std::size_t thread) {
      write(members({{"name", what}, {"args", {{"name", name}}}}), thread, 0, R"("M")");
    };
    label("process_name", name_of(run.runtime), 0);
    for (std::size_t thread = 0; thread < trace.threads.size(); ++thread) {
      const std::vector<std::uint32_t>& places = run.events_of(thread);
      if (places.empty()) continue;
      label("thread_name", trace.threads.name(thread), thread);
      const std::string slice = members({{"name", trace.threads.name(thread)}});
      write(slice, thread, run.events[places.front()].nanoseconds, R"("B")");
      for (const std::uint32_t at : places) {
        write(actions[run.events[at].action], thread, run.events[at].nanoseconds, R"("i","s":"t")");
      }
      write(slice, thread, run.events[places.back()].nanoseconds, R"("E")");
    }
    ++process;
  }
  fmt::print(file, "\n]}}\n");
}

}  // namespace bobbin::toolchain::trace
