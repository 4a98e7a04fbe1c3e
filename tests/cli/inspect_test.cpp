// bobbin inspect. Its numbers are checked against what running programs measure.

#include <elf.h>
#include <fmt/core.h>

#include <cstring>
#include <random>

#include "tests/cli/harness.h"
#include "toolchain/driver/launch.h"
#include "toolchain/driver/toolchain.h"
#include "toolchain/support/json.h"

namespace bobbin::toolchain {
namespace {

// Tries each argument, and prints y or n for it.
constexpr std::string_view kOpener = R"(
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
__thread char own[24];
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i)
    putchar(dlopen(argv[i], RTLD_NOW) ? 'y' : strstr(dlerror(), "static TLS") ? 'n' : '?');
})";

class InspectTest : public CliTest {
 protected:
  void cc(const Strings& arguments, Language language = Language::kC) const {
    ASSERT_TRUE(exits(execute(toolchain_.command(language) + arguments)));
  }

  Json inspect(const Strings& arguments, const Strings& environment = {}) const {
    const Outcome outcome = bobbin(Strings{"inspect", "--json"} + arguments, environment);
    Json json = Json::parse(outcome.out, nullptr, false);
    const bool refused = json.contains("dlopen") && json["dlopen"]["refused"];
    EXPECT_TRUE(exits(outcome, refused ? 1 : 0));
    return json;
  }

  static Json variable(const Json& inspection, std::string_view name) {
    for (const Json& one : inspection["variables"]) {
      if (one["name"] == name) return one;
    }
    ADD_FAILURE() << "no variable " << name << " in " << inspection.dump(1);
    return Json::object();
  }

  std::string output_on(Runtime runtime, const std::string& program, const Strings& arguments = {},
                        const Strings& environment = {}) const {
    const Launch launch{program, arguments, environment, {}, path("."), "", runtime_folder()};
    const Outcome outcome = capture(on_runtime(runtime, launch), {60});
    EXPECT_TRUE(exits(outcome));
    return outcome.out;
  }

  fs::path runtime_folder() const {
    return build_folder() / "lib/bobbin" / toolchain_.target->name;
  }

  // Returns its path, for dlopen.
  std::string library(const std::string& name, std::size_t size, std::size_t alignment,
                      const Strings& flags = {"-ftls-model=initial-exec"}) const {
    write(name + ".c", fmt::format("__thread char {0}[{1}] __attribute__((aligned({2})));\n"
                                   "char* get_{0}(void) {{ return {0}; }}\n",
                                   name, size, alignment));
    std::string file = "./lib" + name + ".so";
    cc(Strings{"-shared", "-fPIC", name + ".c", "-o", file, "-Wl,--no-as-needed"} + flags);
    return file;
  }

  void build_opener() const {
    write("opener.c", kOpener);
    cc({"opener.c", "-o", "opener"});
  }

  // Checks the forecast against glibc, and then every cure. Returns the forecast.
  Json check_forecast(const Strings& libraries) const {
    SCOPED_TRACE(join(libraries, " "));
    Json forecast = inspect(Strings{"opener", "--dlopen"} + libraries)["dlopen"];
    std::string predicted;
    for (const Json& one : forecast["libraries"]) predicted += one["refused"] ? 'n' : 'y';
    EXPECT_EQ(output_on(Runtime::kGlibc, "opener", libraries), predicted);

    const std::string all(libraries.size(), 'y');
    const Json& cures = forecast["cures"];
    if (cures.contains("order")) {
      EXPECT_EQ(output_on(Runtime::kGlibc, "opener", cures["order"]), all);
    }
    if (cures.contains("preload")) {
      const std::string setting = "LD_PRELOAD=" + join(cures["preload"], ":");
      EXPECT_EQ(output_on(Runtime::kGlibc, "opener", libraries, {setting}), all);
    }
    if (cures.contains("optional_static_tls")) {
      const int enough = cures["optional_static_tls"];
      const auto with = [&](int bytes) {
        return output_on(Runtime::kGlibc, "opener", libraries,
                         {fmt::format("GLIBC_TUNABLES=glibc.rtld.optional_static_tls={}", bytes)});
      };
      EXPECT_EQ(with(enough), all);
      EXPECT_NE(with(enough - 1), all);
    }
    return forecast;
  }

  Toolchain toolchain_;
};

// Needs a cross compiler, but no runtime of ours.
class InspectTargetTest : public InspectTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    toolchain_.target = &find_target(GetParam());
    if (!toolchain_.is_installed()) GTEST_SKIP() << "no compiler for " << GetParam();
  }

  Strings dialect(bool descriptors) const {
    const Target& target = *toolchain_.target;
    if (target.descriptor_dialect.empty()) return {};
    return {fmt::format("-mtls-dialect={}",
                        descriptors ? target.descriptor_dialect : target.traditional_dialect)};
  }

  void expect_measured_offsets(Runtime runtime, const std::string& program) const {
    const Json json = inspect({"--runtime", std::string(name_of(runtime)), program});
    const Strings lines = split(output_on(runtime, program), "\n");
    EXPECT_GE(lines.size(), 4U);
    for (const std::string& line : lines) {
      const Strings words = split(line);
      EXPECT_EQ(variable(json, words[0])["tp_offset"], std::stol(words[1]))
          << program << ' ' << line << " on " << name_of(runtime);
    }
  }
};
FOR_EVERY_TARGET(InspectTargetTest);

TEST_P(InspectTargetTest, OffsetsAreThoseThatTheProgramMeasures) {
  write("main.c", R"(
#include <errno.h>
#include <stdio.h>
__thread int data = 1, shared;
static __thread char odd[7];
__thread char aligned[20] __attribute__((aligned(256)));
extern __thread char small[], page[], large[], indirect[];
#ifdef __powerpc64__
register char* tp __asm__("r13");
#else
#define tp (char*)__builtin_thread_pointer()
#endif
#define SHOW(x) printf(#x " %ld\n", (long)((char*)&x - tp));
int main(void) {
  SHOW(data) SHOW(odd) SHOW(aligned) SHOW(shared)
#ifdef LIBRARIES
  SHOW(small) SHOW(page) SHOW(large) SHOW(indirect) SHOW(errno)
#endif
})");
  // `page` leaves a hole, which glibc fills and Bobbin does not.
  library("indirect", 3, 1, {});
  library("page", 100, 4096, {});
  library("small", 12, 4, {"-L.", "-lindirect", "-Wl,-rpath,$ORIGIN"});
  library("large", 5000, 16, {});
  library("shared", 4, 4, {});
  cc({"-DLIBRARIES", "main.c", "-o", "dynamic", "-L.", "-Wl,--no-as-needed,-rpath,$ORIGIN",
      "-lpage", "-lsmall", "-llarge", "-lshared", "-lindirect"});
  cc({"-static", "main.c", "-o", "static"});
  expect_measured_offsets(Runtime::kGlibc, "dynamic");
  expect_measured_offsets(Runtime::kGlibc, "static");
  if (!fs::exists(runtime_folder())) GTEST_SKIP() << "this build has no runtime for " << GetParam();
  expect_measured_offsets(Runtime::kBobbin, "dynamic");
}

TEST_P(InspectTargetTest, NamesTheAccessModelsOfObjectsAndLibraries) {
  const auto expect_model = [&](const Strings& flags, const std::string& model) {
    const std::string file = library("x", 8, 8, flags);
    cc(Strings{"-c", "-fPIC", "x.c"} + flags);
    for (const std::string& name : {file, std::string("x.o")}) {
      const Json x = variable(inspect({name}), "x");
      EXPECT_EQ(x["models"], Json::array({model})) << name;
      EXPECT_TRUE(x["tp_offset"].is_null());
    }
  };
  expect_model({"-ftls-model=initial-exec"}, "initial-exec");
  expect_model(dialect(false), "general-dynamic");
  if (!dialect(true).empty()) expect_model(dialect(true), "descriptor");
  cc({"-c", "-fno-pic", "x.c"});
  EXPECT_EQ(variable(inspect({"x.o"}), "x")["models"], Json::array({"local-exec"}));
}

TEST_P(InspectTargetTest, ForecastIsRightToTheByte) {
  build_opener();
  const std::string first = library("first", 100, 32);
  const std::size_t left = check_forecast({first})["libraries"][0]["leaves"];
  // Some compilers align an array to a word, whatever it asks for.
  EXPECT_FALSE(check_forecast({first, library("fits", left / 8 * 8, 1)})["refused"]);
  EXPECT_TRUE(check_forecast({first, library("over", left + 1, 1)})["refused"]);

  const Json misaligned = check_forecast({library("strict", 8, 128)});
  EXPECT_TRUE(misaligned["refused"]);
  EXPECT_FALSE(misaligned["cures"].contains("optional_static_tls"));
}

TEST_P(InspectTargetTest, ForecastAgreesWithGlibcOnRandomLibraries) {
  build_opener();
  std::mt19937 random(20);
  Strings libraries;
  for (std::size_t index = 0; index < 8; ++index) {
    Strings flags = index % 2 == 0 ? Strings{"-ftls-model=initial-exec"} : dialect(index != 7);
    if (index % 3 == 2) flags += {"-L.", fmt::format("-lv{}", index - 1), "-Wl,-rpath,$ORIGIN"};
    libraries.push_back(library(fmt::format("v{}", index),
                                index % 2 == 0 ? 300 + random() % 200 : 100 + random() % 200,
                                std::size_t{1} << random() % 6, flags));
  }
  for (std::size_t round = 0; round < 3; ++round) {
    std::shuffle(libraries.begin(), libraries.end(), random);
    check_forecast({libraries.begin(), libraries.end() - std::ptrdiff_t(round)});
  }
}

TEST_F(InspectTest, CuresByOrderWhenDescriptorsTookTheRoom) {
  if (host_target().descriptor_dialect.empty()) GTEST_SKIP() << "the host has no descriptors";
  build_opener();
  const std::string dialect = fmt::format("-mtls-dialect={}", host_target().descriptor_dialect);
  const Strings libraries{library("fast", 500, 8, {dialect}), library("must", 1500, 8)};
  EXPECT_EQ(check_forecast(libraries)["cures"]["order"], Json({libraries[1], libraries[0]}));
}

TEST_F(InspectTest, BlamesTheLibraryWhoseCodeNeedsStaticTls) {
  build_opener();
  library("owner", 4000, 8, {});
  write("user.c", "extern __thread char owner[]; char* get(void) { return owner; }");
  const Strings build{"-shared",    "-fPIC", "user.c",  "-o",
                      "libuser.so", "-L.",   "-lowner", "-Wl,-rpath,$ORIGIN"};
  cc(build + Strings{"-ftls-model=initial-exec"});
  const Json forecast = check_forecast({"./libuser.so"});
  EXPECT_EQ(forecast["libraries"][0]["blocks"][0]["module"], "libowner.so");
  const Json& rebuild = forecast["cures"]["rebuild"][0];
  EXPECT_EQ(rebuild["path"], "./libuser.so");
  cc(build + Strings{rebuild["flag"]});
  EXPECT_FALSE(check_forecast({"./libuser.so"})["refused"]);
}

TEST_F(InspectTest, PredictsThatGlibcRefusesJemalloc) {
  build_opener();
  const Strings command{"inspect", "./opener", "--dlopen", "libjemalloc.so.2"};
  const Outcome outcome = bobbin(command);
  if (outcome.err.contains("no such library")) GTEST_SKIP() << "jemalloc is not installed";
  EXPECT_TRUE(says(outcome, 1, "cannot allocate memory in static TLS block"));
  EXPECT_EQ(output_on(Runtime::kGlibc, "opener", {"libjemalloc.so.2"}), "n");
  int cures = 0;
  for (const std::string& word : split(outcome.out)) {
    if (!word.starts_with("LD_PRELOAD=") && !word.starts_with("GLIBC_TUNABLES=")) continue;
    ++cures;
    EXPECT_EQ(output_on(Runtime::kGlibc, "opener", {"libjemalloc.so.2"}, {word}), "y");
    EXPECT_TRUE(says(bobbin(command, {word}), 0, "has room"));
  }
  EXPECT_EQ(cures, 2);
}

TEST_F(InspectTest, ATemporaryIsDescribedByItsVariable) {
  write("a.cpp", R"(
struct Pair { const int &a, &b; };
int seed;
namespace app { thread_local Pair pair{seed + 1, seed + 2}; }
thread_local const int& a_10 = seed + 1;
int main() {
  { thread_local Pair twin{seed + 1, seed + 2}; }
  { thread_local Pair twin{seed + 1, seed + 2}; }
})");
  cc({"a.cpp", "-o", "a"}, Language::kCxx);
  const Json json = inspect({"a"});
  std::map<std::string, int> counts;
  for (const Json& one : json["variables"]) {
    if (!std::string(one["symbol"]).starts_with("_ZGR")) continue;
    ++counts[one["name"]];
    EXPECT_EQ(one["initialisation"], "dynamic") << one["symbol"];
  }
  EXPECT_EQ(counts, (std::map<std::string, int>{{"temporary of a_10", 1},
                                                {"temporary of app::pair", 2},
                                                {"temporary of main::twin", 4}}));
}

TEST_F(InspectTest, DescribesCxxVariables) {
  write("a.cpp", R"(
struct Object { Object() {} ~Object() {} long value; };
namespace app { thread_local int counter = 1; thread_local Object global; }
alignas(64) thread_local char buffer[100];
int main() { thread_local Object local; return &local == &app::global; })");
  cc({"a.cpp", "-o", "a"}, Language::kCxx);
  const Json json = inspect({"a"});
  const Json counter = variable(json, "app::counter");
  EXPECT_EQ(counter["section"], ".tdata");
  EXPECT_EQ(counter["size"], 4);
  EXPECT_EQ(counter["alignment"], 4);
  EXPECT_EQ(counter["initialisation"], "constant");
  EXPECT_EQ(variable(json, "buffer")["alignment"], 64);
  EXPECT_EQ(variable(json, "buffer")["section"], ".tbss");
  EXPECT_EQ(variable(json, "app::global")["initialisation"], "dynamic");
  EXPECT_EQ(variable(json, "app::global")["wrapper"], true);
  EXPECT_EQ(variable(json, "main::local")["initialisation"], "dynamic");
  EXPECT_TRUE(says(bobbin({"inspect", "a"}), 0, "<- thread pointer"));

  // The regions tile the memory, without a gap or an overlap.
  const Json& regions = json["regions"];
  for (std::size_t at = 1; at < regions.size(); ++at) {
    if (regions[at - 1]["size"].is_null() || regions[at]["offset"].is_null()) continue;
    EXPECT_EQ(regions[at]["offset"],
              long(regions[at - 1]["offset"]) + long(regions[at - 1]["size"]));
  }
}

TEST_F(InspectTest, ReadsALibraryWithoutSectionsOrSymbolTable) {
  std::string bytes = read(library("kept", 40, 8));
  std::memset(&bytes[offsetof(Elf64_Ehdr, e_shoff)], 0, sizeof(Elf64_Off));
  std::memset(&bytes[offsetof(Elf64_Ehdr, e_shnum)], 0, 2 * sizeof(Elf64_Half));
  write("bare.so", bytes);
  const Json json = inspect({"bare.so"});
  EXPECT_EQ(json["modules"][0]["stripped"], true);
  EXPECT_EQ(variable(json, "kept")["size"], 40);
  EXPECT_EQ(variable(json, "kept")["models"], Json::array({"initial-exec"}));
}

TEST_F(InspectTest, GivesNoOffsetsPastAMissingLibrary) {
  library("gone", 8, 8);
  write("a.c", "__thread int own; int main(void) { return own; }");
  cc({"a.c", "-o", "a", "-L.", "-Wl,--no-as-needed", "-lgone"});
  const Json json = inspect({"a"});
  EXPECT_EQ(json["missing"], Json::array({"libgone.so"}));
  EXPECT_FALSE(variable(json, "own")["tp_offset"].is_null());
  EXPECT_TRUE(variable(json, "errno")["tp_offset"].is_null());
  EXPECT_TRUE(refuses(bobbin({"inspect", "a", "--dlopen", "libm.so.6"}), "cannot find libgone.so"));
  EXPECT_FALSE(variable(inspect({"a"}, {"LD_LIBRARY_PATH=."}), "errno")["tp_offset"].is_null());
}

TEST_F(InspectTest, RefusesWhatIsNoElfFile) {
  write("empty", "");
  write("script", "#!/bin/sh\n");
  write("libc.so", "/* GNU ld script */\nGROUP ( libc.so.6 )\n");
  write("folder/file", "");
  for (const auto& [name, cause] : {std::pair{"empty", "is empty"},
                                    {"script", "is a script"},
                                    {"libc.so", "linker script"},
                                    {"folder", "folder"},
                                    {"absent", "No such file"}}) {
    EXPECT_TRUE(refuses(bobbin({"inspect", name}), cause));
  }
  build_opener();
  EXPECT_TRUE(refuses(bobbin({"inspect", "opener", "--dlopen", "./libc.so"}), "linker script"));
  EXPECT_TRUE(refuses(bobbin({"inspect", "opener", "--dlopen", "libnone.so"}), "no such library"));
  EXPECT_TRUE(refuses(bobbin({"inspect", "opener", "--runtime", "musl"}), "unknown runtime"));
}

TEST_F(InspectTest, SurvivesDamagedFiles) {
  const std::string whole = read(library("x", 8, 8));
  for (const std::size_t size :
       {std::size_t{20}, std::size_t{100}, whole.size() / 2, whole.size() - 1}) {
    write("cut.so", whole.substr(0, size));
    EXPECT_TRUE(refuses(bobbin({"inspect", "cut.so"}), "cut short")) << size;
  }
  std::mt19937 random(6);
  for (int round = 0; round < 100; ++round) {
    std::string bytes = whole;
    // The headers and tables are at the two ends.
    for (int count = 0; count < 8; ++count) {
      const std::size_t at = random() % 1500;
      bytes[count % 2 == 0 ? at : bytes.size() - 1 - at] = static_cast<char>(random());
    }
    write("damaged.so", bytes);
    const Outcome outcome = bobbin({"inspect", "damaged.so"});
    EXPECT_TRUE(outcome.succeeded() || refuses(outcome, "damaged.so")) << round << outcome.err;
  }
}

TEST_F(InspectTest, NamesStayTextInThePage) {
  write("a.cpp",
        "template <class> thread_local int v; struct script; int main() { return v<script>; }");
  cc({"a.cpp", "-o", "<b>&"}, Language::kCxx);
  ASSERT_TRUE(exits(bobbin({"inspect", "--html", "page.html", "<b>&"})));
  const std::string page = read("page.html");
  EXPECT_TRUE(page.contains("v&lt;script&gt;"));
  EXPECT_FALSE(page.contains("<script") || page.contains("<b>&"));
}

}  // namespace
}  // namespace bobbin::toolchain
