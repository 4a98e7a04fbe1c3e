// Where the runtime puts things, and what it gives back: facts in which it need not follow glibc.
#include <set>

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

class Placement : public CliTest {
 protected:
  // The program prints how many GiB lie between itself and the runtime, libstdc++ and a plugin.
  void build_measurer(const Strings& flags) {
    write("plugin.c", "int plugin(void) { return 1; }\n");
    write("main.c", R"(
      #define _GNU_SOURCE
      #include <dlfcn.h>
      #include <stdio.h>
      #include <stdlib.h>
      static void show(void* library, const char* name) {
        printf("%ld ", labs((long)dlsym(library, name) - (long)show) >> 30);
      }
      int main(int argc, char** argv) {
        if (argc > 1) return printf("%ld", (long)dlsym(RTLD_NEXT, "puts") - (long)show) < 0;
        show(RTLD_NEXT, "puts");
        show(dlopen("libstdc++.so.6", RTLD_NOW), "_Znwm");
        show(dlopen("./plugin.so", RTLD_NOW), "plugin");
      })");
    ASSERT_TRUE(exits(bobbin({"cc", "-fPIC", "-shared", "plugin.c", "-o", "plugin.so"})));
    ASSERT_TRUE(exits(bobbin(Strings{"cc", "main.c"} + flags)));
  }
};

class NearPlacement : public Placement {
 protected:
  void SetUp() override {
    if (!host_target().near_calls) GTEST_SKIP() << "this machine's runtime has no stub";
  }
};

TEST_F(NearPlacement, LibrariesLieWithinTwoGibibytesOfTheProgram) {
  build_measurer({});
  const Outcome outcome = execute({"./a.out"});
  ASSERT_TRUE(exits(outcome));
  ASSERT_EQ(split(outcome.out).size(), 3U);
  for (const std::string& gap : split(outcome.out)) EXPECT_LT(std::stol(gap), 2) << outcome.out;
}

TEST_F(NearPlacement, TheGapIsRandomUnlessThatIsTurnedOff) {
  build_measurer({});
  std::set<std::string> random;
  std::set<std::string> fixed;
  for (int run = 0; run < 3; ++run) {
    random.insert(execute({"./a.out", "gap"}).out);
    fixed.insert(execute({"setarch", "-R", "./a.out", "gap"}).out);
  }
  EXPECT_GT(random.size(), 1U);
  EXPECT_EQ(fixed.size(), 1U);
  EXPECT_NE(*fixed.begin(), "");
}

TEST_F(NearPlacement, AProgramAtAFixedAddressDoesNotGiveTheRuntimesAway) {
  build_measurer({"-no-pie"});
  const Outcome outcome = execute({"./a.out"});
  ASSERT_TRUE(exits(outcome));
  EXPECT_GT(std::stol(outcome.out), 64);
}

TEST_F(NearPlacement, TheRuntimeStillServesAsTheInterpreter) {
  const fs::path runtime = build_folder() / "lib/bobbin" / host_target().name / "libbobbin.so";
  build_measurer({"-Xlinker", "--dynamic-linker=" + runtime.string()});
  EXPECT_TRUE(exits(execute({"./a.out"})));
}

TEST_F(NearPlacement, TheStubNamesARuntimeThatIsMissingOrDamaged) {
  const fs::path folder = build_folder() / "lib/bobbin" / host_target().name;
  build_measurer({"-Xlinker", "--dynamic-linker=" + path("near-libbobbin.so").string()});
  fs::copy_file(folder / "near-libbobbin.so", path("near-libbobbin.so"));
  EXPECT_TRUE(says(execute({"./a.out"}), 127, path("libbobbin.so").string()));
  const std::string runtime = read_file(folder / "libbobbin.so");
  for (const std::size_t size : {0U, 100U, 10'000U}) {
    write("libbobbin.so", runtime.substr(0, size));
    EXPECT_TRUE(says(execute({"./a.out"}), 127, "cannot open or map the runtime")) << size;
  }
  EXPECT_TRUE(says(execute({"./near-libbobbin.so", "./a.out"}), 127, "only a stub"));
  write("libbobbin.so", runtime);
  EXPECT_TRUE(exits(execute({"./a.out"})));
}

// Or else Linux 6.1 kills every program that names it: see rt/link/stub.ld.
TEST_F(NearPlacement, TheStubEndsWithAPage) {
  const fs::path stub = build_folder() / "lib/bobbin" / host_target().name / "near-libbobbin.so";
  std::vector<Strings> loads;
  for (const std::string& line : lines_of(execute({"readelf", "-lW", stub}).out)) {
    if (line.contains(" LOAD ")) loads.push_back(split(line));
  }
  ASSERT_EQ(loads.size(), 1U);
  const auto column = [&](std::size_t index) {
    return std::stoul(loads[0].at(index), nullptr, 16);
  };
  EXPECT_EQ((column(2) + column(4)) % 4096, 0U);  // its address, and its size in the file
  EXPECT_EQ(column(4), column(5));
}

// The plugin is opened again with each page of its old place taken in turn.
TEST_F(NearPlacement, ALibraryGoesElsewhereIfItsRoomIsTaken) {
  write("plugin.c",
        "int data = 7; char zeros[20000]; int get(void) { return data + zeros[19999]; }");
  write("main.c", R"(
    #define _GNU_SOURCE
    #include <dlfcn.h>
    #include <stdio.h>
    #include <sys/mman.h>
    int main(void) {
      void* plugin = dlopen("./plugin.so", RTLD_NOW);
      struct dl_find_object place;
      if (_dl_find_object(dlsym(plugin, "get"), &place) != 0 || dlclose(plugin) != 0) return 1;
      char *start = place.dlfo_map_start, *end = place.dlfo_map_end;
      int pages = 0;
      for (char* page = start; page < end; page += 4096, ++pages) {
        const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
        if (mmap(page, 4096, PROT_READ | PROT_WRITE, flags, -1, 0) != page) return 2;
        *page = 42;
        plugin = dlopen("./plugin.so", RTLD_NOW);
        if (!plugin || ((int (*)(void))dlsym(plugin, "get"))() != 7) return 3;
        dlclose(plugin);
        if (*page != 42) return 4;
        munmap(page, 4096);
      }
      puts(pages > 5 ? "fine" : "too few pages");
    })");
  ASSERT_TRUE(exits(bobbin({"cc", "-fPIC", "-shared", "plugin.c", "-o", "plugin.so"})));
  ASSERT_TRUE(exits(bobbin({"cc", "main.c"})));
  EXPECT_TRUE(prints(execute({"./a.out"}), "fine\n"));
}

// Whoever is free discards the pages: the thread itself, or a joiner that waits for it.
TEST_F(Placement, TheDepthsOfAnEndedThreadsStackCostNoMemory) {
  write("main.c", R"(
    #define _GNU_SOURCE
    #include <pthread.h>
    #include <stdio.h>
    #include <string.h>
    #include <sys/mman.h>
    #include <unistd.h>
    static _Atomic long deep;
    static int resident(void) {
      unsigned char flag = 0;
      return mincore((void*)(deep & -getpagesize()), 1, &flag) == 0 && (flag & 1);
    }
    static void* dive(void* pause) {
      char depths[1 << 20];
      memset(depths, 1, sizeof depths);
      deep = (long)depths;
      if (pause) usleep(20000);
      return (void*)(long)resident();
    }
    int main(void) {
      pthread_t thread;
      void* was_resident;
      for (long pause = 0; pause < 2; ++pause) {
        pthread_create(&thread, NULL, dive, (void*)pause);
        pthread_join(thread, &was_resident);
        printf("%ld %d, ", (long)was_resident, resident());
      }
      deep = 0;
      pthread_create(&thread, NULL, dive, NULL);
      while (deep == 0 || resident()) usleep(1000);
      puts("before the join");
    })");
  ASSERT_TRUE(exits(bobbin({"cc", "main.c"})));
  EXPECT_TRUE(prints(execute({"./a.out"}), "1 0, 1 0, before the join\n"));
}

using EmptyTls = TargetTest;
FOR_EVERY_TARGET(EmptyTls);

TEST_P(EmptyTls, ALibraryWhoseVariablesHaveNoSizeLoads) {
  write("plugin.c", R"(
    __thread char nothing[0];
    static __thread char own[0];
    void* where(int which) { return which ? own : nothing; })");
  write("main.c", R"(
    #include <dlfcn.h>
    #include <stdio.h>
    int main(void) {
      void* plugin = dlopen("./plugin.so", RTLD_NOW);
      for (int i = 0; plugin && i < 2; ++i) ((void* (*)(int))dlsym(plugin, "where"))(i);
      puts(plugin ? "loaded" : dlerror());
    })");
  const Strings cc{"cc", "--arch", GetParam()};
  ASSERT_TRUE(exits(bobbin(cc + Strings{"-fPIC", "-shared", "plugin.c", "-o", "plugin.so"})));
  ASSERT_TRUE(exits(bobbin(cc + Strings{"main.c"})));
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "loaded\n"));
}

}  // namespace
}  // namespace bobbin::toolchain
