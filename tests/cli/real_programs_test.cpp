// The loader, with the system's own programs and libraries, and with files that are neither.

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

class RealPrograms : public CliTest {
 protected:
  // Builds with the system's compiler, for glibc.
  void build(const std::string& name, std::string_view source, const Strings& flags) const {
    write(name, source);
    ASSERT_TRUE(exits(execute(Strings{name.ends_with(".c") ? "gcc" : "g++", name} + flags)));
  }

  void build_opener() const {
    build("opener.c", R"(#include <dlfcn.h>
#include <stdio.h>
int main(int count, char** names) {
  for (int i = 1; i < count; ++i) {
    void* library = dlopen(names[i], RTLD_NOW);
    puts(library && dlclose(library) == 0 ? "loaded" : dlerror());
  }
})",
          {"-o", "opener"});
  }
};

TEST_F(RealPrograms, JemallocLoadsLateAndServesSeveralThreads) {
  build("a.c", R"(#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
static void* (*take)(size_t);
static void (*give)(void*);
static pthread_barrier_t loaded;
static void* work(void* id) {
  pthread_barrier_wait(&loaded);
  void** blocks[1000];
  for (int i = 0; i < 1000; ++i) *(blocks[i] = take(8 + i)) = id;
  for (int i = 0; i < 1000; ++i) *blocks[i] == id ? give(blocks[i]) : (void)puts("overwritten");
  return NULL;
}
int main(void) {
  pthread_t threads[4];
  pthread_barrier_init(&loaded, NULL, 5);
  for (int i = 0; i < 2; ++i) pthread_create(threads + i, NULL, work, threads + i);
  void* library = dlopen("libjemalloc.so.2", RTLD_NOW);
  if (!library) return puts(dlerror());
  take = dlsym(library, "malloc");
  give = dlsym(library, "free");
  for (int i = 2; i < 4; ++i) pthread_create(threads + i, NULL, work, threads + i);
  pthread_barrier_wait(&loaded);
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  puts("done");
})",
        {});
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "done\n"));
}

TEST_F(RealPrograms, MimallocCanBePreloadedAmongOthers) {
  build("a.c", R"(#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
__attribute__((weak)) _Bool mi_is_in_heap_region(const void*);
__attribute__((weak)) int other(void);
static void* work(void* text) { return strdup(text); }
int main(int count, char** words) {
  if (count > 1) execl("/proc/self/exe", words[0], NULL);
  pthread_t thread;
  void* block;
  pthread_create(&thread, NULL, work, "text");
  pthread_join(thread, &block);
  printf("%d %d\n", mi_is_in_heap_region(block), other());
})",
        {"-fPIC"});
  build("other.c", "int other(void) { return 7; }", {"-shared", "-fPIC", "-o", "other.so"});
  const Strings run{"run", "--preload", "libmimalloc.so.2", "--preload", "./other.so", "./a.out"};
  EXPECT_TRUE(prints(bobbin(run), "1 7\n"));
  EXPECT_TRUE(prints(bobbin(run + Strings{"again"}), "1 7\n"));
  EXPECT_TRUE(
      prints(bobbin({"run", "./a.out"}, {"LD_PRELOAD=libmimalloc.so.2 ./other.so"}), "1 7\n"));
}

TEST_F(RealPrograms, OpenMpKeepsThreadprivateVariables) {
  build("a.c", R"(#include <omp.h>
#include <stdio.h>
int own = 100;
#pragma omp threadprivate(own)
int main(void) {
  int sum = 0;
  own = 10;
#pragma omp parallel num_threads(4) copyin(own)
  own += omp_get_thread_num();
#pragma omp parallel num_threads(4) reduction(+ : sum)
  sum += own;
  printf("%d\n", sum);
})",
        {"-fopenmp"});
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "46\n"));
}

TEST_F(RealPrograms, AGoogleTestBinaryRuns) {
  const Outcome outcome = bobbin(
      {"run", build_folder() / "tests/unit/unit_tests", "--gtest_filter=Keys.*:AddressMap.*"});
  EXPECT_TRUE(says(outcome, 0, "[       OK ] AddressMap."));
}

TEST_F(RealPrograms, PythonLoadsExtensionsAndRunsThreads) {
  const std::string script = R"(import ctypes, _decimal, concurrent.futures as futures
def third(digits):
    _decimal.getcontext().prec = digits
    return str(_decimal.Decimal(1) / 3)
print(*futures.ThreadPoolExecutor(3).map(third, [1, 2, 3]), ctypes.CDLL("libc.so.6").abs(-4)))";
  EXPECT_TRUE(
      prints(bobbin({"run", "/usr/bin/python3", "-I", "-c", script}), "0.3 0.33 0.333 4\n"));
}

TEST_F(RealPrograms, CMakeLoadsWithItsDozensOfLibraries) {
  EXPECT_TRUE(prints(bobbin({"run", "cmake", "-E", "echo", "loaded"}), "loaded\n"));
}

TEST_F(RealPrograms, ANestedFunctionCanBeCalledThroughTheMainStack) {
  build("a.c", R"(int apply(int (*function)(int)) { return function(1); }
int main(int count, char** words) {
  int add(int number) { return number + count; }
  return apply(add);
})",
        {});
  EXPECT_TRUE(exits(bobbin({"run", "./a.out"}), 2));
}

// Fortran programs and LAPACK need it. Its constructor offers printf a new type.
TEST_F(RealPrograms, QuadmathLoads) {
  build_opener();
  if (execute({"./opener", "libquadmath.so.0"}).out != "loaded\n") GTEST_SKIP() << "no libquadmath";
  EXPECT_TRUE(prints(bobbin({"run", "./opener", "libquadmath.so.0"}), "loaded\n"));
}

TEST_F(RealPrograms, WhatIsNoElfFileIsRefusedInOneLine) {
  build_opener();
  fs::create_directory(path("folder"));
  write("empty", "");
  write("script", "#!/bin/sh\n" + std::string(100, '#'));
  write("linker-script", "/* GNU ld script */\nGROUP ( libc.so.6 )" + std::string(100, ' '));
  ASSERT_TRUE(exits(execute({"mkfifo", "pipe"})));
  for (const char* name : {"./folder", "./empty", "./script", "./linker-script", "./pipe"}) {
    EXPECT_TRUE(says(bobbin({"run", "./opener", name}), 0, name + std::string(": ")));
    EXPECT_TRUE(refuses(bobbin({"run", name}), name + 2));
  }
}

TEST_F(RealPrograms, LibrariesMayNeedEachOtherOrThemselves) {
  build_opener();
  const Strings shared{"-shared", "-fPIC", "-Wl,--no-as-needed,-rpath,$ORIGIN", "-L.", "-o"};
  build("a.c", "int a;", shared + Strings{"liba.so"});
  build("b.c", "int b;", shared + Strings{"libb.so", "-la"});
  build("a.c", "int a;", shared + Strings{"new.so", "-la", "-lb"});
  fs::rename(path("new.so"), path("liba.so"));
  EXPECT_TRUE(prints(bobbin({"run", "./opener", "./liba.so", "./libb.so"}), "loaded\nloaded\n"));
}

}  // namespace
}  // namespace bobbin::toolchain
