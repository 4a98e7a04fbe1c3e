// bobbin trace.

#include <fmt/core.h>

#include <csignal>

#include "tests/cli/harness.h"
#include "toolchain/suite/builder.h"
#include "toolchain/support/json.h"
#include "toolchain/support/parallel.h"
#include "toolchain/trace/record.h"

namespace bobbin::toolchain {
namespace {

constexpr std::string_view kPrelude = R"(#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
struct Object { ~Object() {} long a, b; };
inline void in_thread(void* (*f)(void*)) { pthread_t t; pthread_create(&t, 0, f, 0); pthread_join(t, 0); }
#line 1
)";

// The events of some kinds in one thread, each as the chosen fields with spaces between.
Strings events(const Json& run, int thread, const Strings& kinds, const Strings& fields) {
  Strings found;
  for (const Json& event : run["events"]) {
    if (event["thread"] != thread || !has(kinds, std::string(event["event"]))) continue;
    Strings values;
    for (const std::string& field : fields) {
      if (!event.contains(field)) continue;
      values.push_back(event[field].is_string() ? std::string(event[field]) : event[field].dump());
    }
    found.push_back(join(values, " "));
  }
  return found;
}

template <class Base>
class Tracing : public Base {
 protected:
  void program(const std::string& text, const char* file = "a.cpp") const {
    this->write(file, std::string(kPrelude) + text);
  }

  Json trace(const Strings& arguments, int status = 0) const {
    const Outcome outcome = this->bobbin(Strings{"trace", "--json"} + arguments);
    EXPECT_TRUE(exits(outcome, status));
    return Json::parse(outcome.out);
  }
};

using TraceTest = Tracing<CliTest>;
using TraceTargetTest = Tracing<TargetTest>;
FOR_EVERY_TARGET(TraceTargetTest);

TEST_P(TraceTargetTest, NamesEveryKindOfEvent) {
  program(R"(pthread_key_t first, second;
void again(void*) { static int calls; if (++calls < 3) pthread_setspecific(first, &calls); }
void* work(void*) {
  thread_local Object one;
  thread_local Object several[2];
  pthread_setspecific(second, &one); pthread_setspecific(first, &one);
  pthread_exit(several);
}
Object global;
int main() {
  pthread_key_create(&first, again); pthread_key_create(&second, again);
  in_thread(work);
  delete[] new Object[20];
  delete[] new int[20];
  dlclose(dlopen("libplugin.so", RTLD_NOW));
  puts("done");
  return 3;
})");
  write("plugin.c", "__thread char room[64]; char* get(void) { return room; }");
  ASSERT_TRUE(exits(bobbin({"cc", "--arch", GetParam(), "-shared", "-fPIC", "plugin.c", "-o",
                            "libplugin.so", "-ftls-model=initial-exec"})));
  // The plugin is found only through the program's run path.
  const Json json =
      trace({"--heap", "--arch", GetParam(), "a.cpp", "-Wl,-rpath," + path(".").string()}, 3);
  EXPECT_TRUE(json["first_difference"].is_null()) << json["first_difference"];
  ASSERT_EQ(json["runs"].size(), 2U);
  for (const Json& run : json["runs"]) {
    SCOPED_TRACE(run["runtime"]);
    EXPECT_EQ(run["stdout"], "done\n");
    EXPECT_EQ(events(run, 1, {"start", "register", "destroy"}, {"event", "name", "source"}),
              (Strings{"start work(void*)", "register work(void*)::one a.cpp:4",
                       "register several a.cpp:5", "destroy several a.cpp:5",
                       "destroy work(void*)::one a.cpp:4"}));
    EXPECT_EQ(events(run, 1, {"key-destroy"}, {"name", "round"}),
              (Strings{"key 1 'first' 1", "key 2 'second' 1", "key 1 'first' 2"}));
    EXPECT_EQ(events(run, 0, {"join", "close", "unload", "static-destroy", "exit"}, {"name"}),
              (Strings{"thread 1", "libplugin.so", "libplugin.so", "global", "exit 3"}));
    EXPECT_TRUE(
        events(run, 0, {"load"}, {"name", "size", "tls"}).back().contains("libplugin.so 64 at TP"));

    const Strings news = events(run, 0, {"new"}, {"name", "size", "cookie", "elements"});
    const int word = target().bits / 8;
    const int cookie = GetParam() == "arm" ? 8 : word;
    EXPECT_EQ(news,
              (Strings{fmt::format("new[] {} {} 20", 40 * word + cookie, cookie), "new[] 80"}));
    EXPECT_EQ(events(run, 0, {"delete"}, {"name"}), (Strings{"delete[]", "delete[]"}));
  }
}

TEST_F(TraceTest, NamesTheFourDestructorsOfTheWholeStory) {
  const Json json = trace({"A1"});
  EXPECT_TRUE(json["first_difference"].is_null()) << json["first_difference"];
  for (const Json& run : json["runs"]) {
    Strings registered = events(run, 1, {"register"}, {"name", "source"});
    ASSERT_EQ(registered.size(), 4U);
    EXPECT_TRUE(registered.back().starts_with("g_tl_namespace main.cpp:")) << registered.back();
    std::reverse(registered.begin(), registered.end());
    EXPECT_EQ(events(run, 1, {"destroy"}, {"name", "source"}), registered);
  }
}

TEST_F(TraceTest, ShowsTheDestructorThatGlibcNeverRuns) {
  const Json parting = trace({"first-use-in-key-dtor"})["first_difference"];
  ASSERT_FALSE(parting.is_null());
  EXPECT_EQ(parting["glibc"]["event"], "never-destroyed");
  EXPECT_EQ(parting["bobbin"]["event"], "destroy");
  EXPECT_TRUE(std::string(parting["bobbin"]["name"]).ends_with("::late"));
  EXPECT_TRUE(says(bobbin({"trace", "first-use-in-key-dtor"}), 0, "NEVER DESTROYS"));
}

TEST_F(TraceTest, LosesNoneOfAMillionEventsInACrash) {
  program(R"(pthread_key_t key;
void* work(void*) { for (int i = 0; i < 250000; ++i) pthread_setspecific(key, &key); return 0; }
int main() {
  pthread_t threads[4];
  pthread_key_create(&key, 0);
  for (auto& thread : threads) pthread_create(&thread, 0, work, 0);
  for (auto& thread : threads) pthread_join(thread, 0);
  raise(SIGKILL);
})");
  ASSERT_TRUE(exits(execute({"g++", "-g", "a.cpp", "-o", "a"})));
  EXPECT_TRUE(prints(shell("bobbin trace --json ./a | grep -c '\"key-set\"'"), "2000000\n"));
  const Outcome text = bobbin({"trace", "./a"});
  EXPECT_TRUE(says(text, 128 + SIGKILL, "thread 2 to thread 4: the same"));
  EXPECT_LT(lines_of(text.out).size(), 200U);
}

TEST_F(TraceTest, FollowsAForkAndLeavesTheEnvironmentAlone) {
  program(R"(int main(int, char** argv) {
  thread_local Object inherited;
  if (fork() == 0) exit(0);
  wait(0);
  printf("%s %s %d %c\n", argv[1], getenv("LD_PRELOAD"), !!getenv("BOBBIN_TRACE_LOG"), getchar());
})");
  const Outcome outcome = shell("echo x | LD_PRELOAD=libm.so.6 bobbin trace --json a.cpp -- --all");
  const Json json = Json::parse(outcome.out);
  EXPECT_EQ(json["threads"], Json({"main", "process 1"}));
  for (const Json& run : json["runs"]) {
    EXPECT_EQ(run["stdout"], "--all libm.so.6 0 x\n");
    EXPECT_EQ(events(run, 1, {"call-exit", "destroy"}, {"name"}),
              (Strings{"exit(0)", "main::inherited"}));
  }
}

TEST_F(TraceTest, SeesIntoACxxPluginOfACProgram) {
  program("extern \"C\" void use() { thread_local Object mine; delete new int; }", "plugin.cpp");
  write("a.c", R"(#include <dlfcn.h>
int main(void) { ((void (*)(void))dlsym(dlopen("$ORIGIN/plugin.so", RTLD_NOW), "use"))(); })");
  ASSERT_TRUE(exits(execute({"g++", "-g", "-shared", "-fPIC", "plugin.cpp", "-o", "plugin.so"})));
  ASSERT_TRUE(exits(execute({"gcc", "a.c", "-o", "a"})));
  const Json json = trace({"--heap", "./a"});
  for (const Json& run : json["runs"]) {
    EXPECT_EQ(events(run, 0, {"destroy", "new"}, {"name", "source"}),
              (Strings{"new plugin.cpp:1", "use::mine plugin.cpp:1"}));
  }
}

TEST_F(TraceTest, CreditsALoadToItsThreadWhileOthersAreBusy) {
  program(R"(volatile bool running;
pthread_key_t key;
void* busy(void*) { for (;; usleep(100)) { pthread_setspecific(key, &key); running = true; } }
int main() {
  pthread_t thread;
  pthread_key_create(&key, 0);
  pthread_create(&thread, 0, busy, 0);
  while (!running) usleep(100);
  return !dlopen("./slow.so", RTLD_NOW);
})");
  program("int done = usleep(50000);", "slow.cpp");
  ASSERT_TRUE(exits(execute({"g++", "-shared", "-fPIC", "slow.cpp", "-o", "slow.so"})));
  const Json json = trace({"a.cpp"});
  for (const Json& run : json["runs"]) {
    EXPECT_TRUE(has(events(run, 0, {"load"}, {"name"}), "slow.so"));
    EXPECT_EQ(events(run, 1, {"load"}, {"name"}), Strings{});
  }
}

TEST_F(TraceTest, WritesAPageAndATraceEventFile) {
  program(R"(struct script; template <class> void f() { thread_local Object v; }
int main() { f<script>(); puts("<script>\xff</pre>"); })");
  const Outcome outcome =
      bobbin({"trace", "--html", "page.html", "--chrome", "events.json", "a.cpp"});
  EXPECT_TRUE(exits(outcome));
  EXPECT_TRUE(outcome.out.starts_with("<script>\xff</pre>\n"));
  const std::string page = read("page.html");
  EXPECT_TRUE(page.contains("f&lt;script&gt;()::v") &&
              page.contains("&lt;script&gt;\\xff&lt;/pre&gt;"));
  EXPECT_FALSE(page.contains("<script"));

  std::map<std::string, int> phases;
  const Json chrome = Json::parse(read("events.json"));
  for (const Json& event : chrome["traceEvents"]) {
    ++phases[event["ph"]];
    EXPECT_TRUE(event["ts"].is_number() && event["pid"].is_number() && event["tid"].is_number());
  }
  EXPECT_EQ(phases["B"], 2);
  EXPECT_EQ(phases["E"], 2);
  EXPECT_GE(phases["i"], 8);
  EXPECT_FALSE(left_temporary_files());
}

TEST_F(TraceTest, SaysWhatItCannotTrace) {
  write("a.c", "int main(void) {}");
  EXPECT_TRUE(refuses(bobbin({"trace", "-static", "a.c"}), "linked statically"));
  EXPECT_TRUE(refuses(bobbin({"trace", "absent.c"}), "absent.c"));
  EXPECT_TRUE(refuses(bobbin({"trace", "key"}), "no such file or scenario"));
  ASSERT_TRUE(exits(bobbin({"cc", "a.c", "-o", "ours"})));
  EXPECT_TRUE(says(bobbin({"trace", "./ours"}), 0, "cannot run on glibc"));
  EXPECT_TRUE(bobbin({"trace", "./ours"}).out.ends_with("plain gcc.\n"));
}

TEST_F(TraceTest, AReportNeverOverwritesCode) {
  write("a.c", "int main(void) {}");
  ASSERT_TRUE(exits(execute({"gcc", "a.c", "-o", "a"})));
  for (const std::string file : {"a.c", "a"}) {
    const std::string before = read(file);
    for (const char* command : {"trace --html", "trace --chrome", "inspect a --html",
                                "suite A1 --html", "suite A1 --junit"}) {
      EXPECT_TRUE(refuses(bobbin(split(command) + Strings{file}), "will not overwrite")) << command;
    }
    EXPECT_EQ(read(file), before);
  }
}

TEST_F(TraceTest, SuitePageHasTheGridAndKeepsOutputAsText) {
  write("own/odd/main.c",
        "// A <b>lesson.\n#include <stdio.h>\nint main(void) { puts(\"<script>\"); }");
  write("own/odd/expected.txt", "other\n");
  EXPECT_TRUE(exits(bobbin({"suite", "--scenarios", "own", "--html", "page.html"}), 1));
  const std::string page = read("page.html");
  EXPECT_TRUE(page.contains(R"(<td class="cell failed">FAIL)") && page.contains("&lt;script&gt;"));
  EXPECT_FALSE(page.contains("<script") || page.contains("<b>lesson"));
}

// The programs come from the suite's own cache, so after a run of the suite nothing is compiled.
// Where a scenario says that glibc "sometimes" fails, its two runs there cannot be compared.
TEST_F(TraceTest, ChangesTheOutputAndStatusOfNoScenario) {
  const std::vector<Scenario> scenarios = load_scenarios(source_folder() / "tests/scenarios");
  const Cache cache(build_folder() / "cache");
  Builder builder(cache);
  parallel_for(scenarios.size(), [&](std::size_t index) {
    const Scenario& scenario = scenarios[index];
    SCOPED_TRACE(scenario.name);
    Cell cell = usual_cell(scenario);
    if (cell[kLinkAxis].starts_with("static")) cell[kLinkAxis] = "pie";
    const auto fresh = [&](Runtime runtime, const char* purpose) {
      const fs::path folder = cache.scratch() / scenario.name / name_of(runtime) / purpose;
      builder.build(scenario, host_target(), cell, Runtime::kGlibc, folder);
      return Launch{.program = "./main",
                    .environment = scenario.environment,
                    .folder = folder,
                    .runtime = build_folder() / "lib/bobbin" / host_target().name};
    };
    trace::Trace trace;
    for (const Runtime runtime : kRuntimes) {
      SCOPED_TRACE(name_of(runtime));
      if (runtime == Runtime::kGlibc && scenario.glibc_note.contains("sometimes")) continue;
      const Outcome plain = capture(on_runtime(runtime, fresh(runtime, "plain")), {60});
      trace::record(runtime, fresh(runtime, "traced"), {.heap = true, .timeout = 60}, trace);
      EXPECT_EQ(trace.runs.back().outcome.out, plain.out);
      EXPECT_EQ(trace.runs.back().outcome.ending(), plain.ending());
    }
  });
}

}  // namespace
}  // namespace bobbin::toolchain
