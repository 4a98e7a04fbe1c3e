// A timeline for each thread, with glibc's beside Bobbin's.
//
// Events crowd into a few microseconds of a run, so the axes count events, not time. A thread's
// headline is drawn against all events of its run, and shows which threads overlap. Opened, it has
// a bar for the lifetime of each object, drawn against the thread's own rows.

#include <fmt/core.h>

#include <set>

#include "toolchain/html/page.h"
#include "toolchain/html/pages.h"
#include "toolchain/trace/comparison.h"

namespace bobbin::toolchain::html {
namespace {

using namespace trace;

constexpr std::size_t kMostThreads = 500;
constexpr std::size_t kThreadsOpen = 4;
constexpr std::size_t kMarksPerLane = 150;

std::string_view class_of(Kind kind) {
  if (kind == Kind::kNeverDestroyed || kind == Kind::kLoadFailed) return "bad";
  if (kind == Kind::kRegister || kind == Kind::kDestroy) return "local";
  if (kind == Kind::kStaticDestroy) return "good";
  if (kind >= Kind::kKeyCreate && kind <= Kind::kKeyDelete) return "key";
  return kind >= Kind::kLoad && kind <= Kind::kUnload ? "library" : "other";
}

// `from` and `to` are places among `count`.
Element add_bar(Element lane, std::string_view style, std::size_t from, std::size_t to,
                std::size_t count) {
  const auto percent = [&](std::size_t places) {
    return 99.0 * static_cast<double>(places) /
           static_cast<double>(std::max<std::size_t>(count - 1, 1));
  };
  return lane.add(fmt::format("i.{}", style))
      .set("style", fmt::format("left:{:.2f}%;width:{:.2f}%", percent(from), percent(to - from)));
}

class ThreadView {
 public:
  ThreadView(const Trace& trace, std::size_t thread)
      : trace_(trace), thread_(thread), rows_(rows_of(trace, thread, false)) {}

  void add_to(Element body, bool open) const {
    Element details =
        body.add(parting_of(trace_, thread_) ? "details.thread.bad" : "details.thread");
    if (open) details.set("open", "");
    Element summary = details.add("summary");
    summary.add("span", trace_.threads.name(thread_));
    Element headlines = summary.add("div.pair");
    Element inside = details.add("div.lifetimes");
    Element lifetimes = inside.add("div.pair");
    for (std::size_t side = 0; side < trace_.runs.size(); ++side) {
      add_headline(headlines.add("div.lane"), side);
      add_lifetimes(lifetimes.add("div"), side);
    }
    add_rows(inside.add("details"));
  }

 private:
  void add_headline(Element lane, std::size_t side) const {
    const Run& run = trace_.runs[side];
    const std::vector<std::uint32_t>& places = run.events_of(thread_);
    if (places.empty()) return;
    std::set<std::pair<std::size_t, std::string_view>> drawn;
    std::size_t last = places.front();
    for (const std::uint32_t place : places) {
      const Kind kind = trace_.actions[run.events[place].action].kind;
      // What never happens is listed last in the run, but belongs at the thread's end.
      if (kind != Kind::kNeverDestroyed) last = place;
      if (!drawn.emplace(last * kMarksPerLane / run.events.size(), class_of(kind)).second) continue;
      add_bar(lane, class_of(kind), last, last, run.events.size())
          .set("title", trace_.text_of(run, run.events[place]));
    }
    add_bar(lane, "life", places.front(), last, run.events.size());
  }

  struct Lifetime {
    const Action* birth;
    std::size_t from;
    std::size_t to;
    std::string_view style;
  };

  std::vector<Lifetime> lifetimes(std::size_t side) const {
    std::vector<Lifetime> all;
    std::map<std::pair<std::string_view, std::string>, std::size_t> alive;
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      if (rows_[at].events[side] == nullptr) continue;
      const Action& action = trace_.actions[rows_[at].events[side]->action];
      const Kind kind = action.kind;
      const std::string_view style = kind == Kind::kNeverDestroyed ? "local" : class_of(kind);
      if (kind == Kind::kRegister || kind == Kind::kKeySet || kind == Kind::kLoad) {
        if (alive.try_emplace({style, action.name + action_place(action)}, all.size()).second) {
          all.push_back({&action, at, rows_.size() - 1, style});
        }
      } else if (kind != Kind::kClose) {
        const auto born = alive.extract({style, action.name + action_place(action)});
        if (born.empty()) continue;
        all[born.mapped()].to = at;
        all[born.mapped()].style = class_of(kind);
      }
    }
    return all;
  }

  // Variables of one name may be told apart by their lines.
  static std::string action_place(const Action& action) {
    return class_of(action.kind) == "key" || class_of(action.kind) == "library" ? ""
                                                                                : action.source;
  }

  void add_lifetimes(Element column, std::size_t side) const {
    for (const Lifetime& lifetime : lifetimes(side)) {
      Element lane = column.add("div.lane");
      Element label = lane.add("b", lifetime.birth->name).set("title", lifetime.birth->name);
      label.add("span.faint", ' ' + lifetime.birth->source +
                                  (lifetime.style == "bad" ? ", never destroyed" : ""));
      add_bar(lane, lifetime.style, lifetime.from, lifetime.to, rows_.size());
    }
  }

  void add_rows(Element details) const {
    if (parting_of(trace_, thread_)) details.set("open", "");
    details.add("summary.faint", "events");
    Element table = details.add("table.wide");
    for (const Row& row : rows_) {
      Element line = table.add(row.same ? "tr" : "tr.parts.bad");
      for (std::size_t side = 0; side < trace_.runs.size(); ++side) {
        const Event* event = row.events[side];
        line.add("td", row.omitted != 0   ? fmt::format("... {} more", row.omitted)
                       : event != nullptr ? trace_.text_of(trace_.runs[side], *event)
                                          : "");
      }
    }
  }

  const Trace& trace_;
  std::size_t thread_;
  std::vector<Row> rows_;
};

}  // namespace

std::string trace_page(const Trace& trace) {
  const Page page("Trace of " + trace.program, summary(trace));
  Element body = page.body();
  const std::optional<Parting> parting = first_parting(trace);
  if (trace.runs.size() == 2) {
    body.add(parting ? "pre.verdict.bad" : "pre.verdict.good", join(verdict(trace, parting), "\n"));
  }
  for (const std::string& note : trace.notes) body.add("p.verdict.other", note);
  body.add_legend({{"local", "thread_local"},
                   {"key", "key"},
                   {"library", "library"},
                   {"good", "static destructor"},
                   {"bad", "never destroyed, or refused"},
                   {"other", "other"}});

  body.add("p.legend",
           "Marks are placed among the events of all threads. Open a thread for its "
           "lifetimes, as bars among its own events.");

  Element timeline = body.add("div");
  Element heads = timeline.add("div.heads.pair");
  for (const Run& run : trace.runs) heads.add("div", name_of(run.runtime));
  std::size_t hidden = 0;
  for (std::size_t thread = 0; thread < trace.threads.size(); ++thread) {
    const bool parts = parting && parting->thread == thread;
    if (thread >= kMostThreads && !parts) {
      ++hidden;
    } else {
      ThreadView(trace, thread).add_to(timeline, parts || trace.threads.size() <= kThreadsOpen);
    }
  }
  if (hidden != 0) body.add("p.faint", fmt::format("and {}", count_of(hidden, "more thread")));

  Element outputs = body.add("div.pair");
  for (const Run& run : trace.runs) {
    Element column = outputs.add("div");
    column.add_output(fmt::format("Output on {}", name_of(run.runtime)), run.outcome.out);
    column.add_output(fmt::format("Errors on {}", name_of(run.runtime)), run.outcome.err);
  }
  return page.text();
}

}  // namespace bobbin::toolchain::html
