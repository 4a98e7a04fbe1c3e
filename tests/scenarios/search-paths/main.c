// A library named without a slash is sought in this order (ld.so(8)):
//
//  1. the DT_RPATH of the library that needs it, and of those that needed that one;
//  2. LD_LIBRARY_PATH;
//  3. the DT_RUNPATH of the library that needs it;
//  4. the system's folders.
//
// $ORIGIN stands for the folder of the library whose path it is. Here app/librpath.so and
// app/librunpath.so both have the path $ORIGIN/private:$ORIGIN. They need libmiddle.so, whose own
// path is $ORIGIN, and which needs libleaf.so.
//
// env: LD_LIBRARY_PATH=environment
#define _GNU_SOURCE
#include <string.h>
#include <sys/stat.h>

#include "../files.h"
#include "../plugin.h"

static void report(const char* path) {
  void* library = dlopen(path, RTLD_NOW);
  if (!library) {
    printf("  %s misses %s\n", path, strstr(dlerror(), "libleaf.so") ? "libleaf.so" : "another");
    return;
  }
  Dl_info middle;
  require(call(library, "top") == 1 && dladdr(symbol(library, "middle"), &middle), "call it");
  printf("  %s found libmiddle.so in %s\n", path,
         strstr(middle.dli_fname, "app/private/")   ? "app/private"
         : strstr(middle.dli_fname, "environment/") ? "environment"
                                                    : middle.dli_fname);
  dlclose(library);
}

static void report_both(const char* situation) {
  puts(situation);
  report("app/librpath.so");
  report("app/librunpath.so");
}

int main(void) {
  mkdir("app", 0755);
  mkdir("app/private", 0755);
  mkdir("environment", 0755);
  move_file("librpath.so", "app/librpath.so");
  move_file("librunpath.so", "app/librunpath.so");
  move_file("libmiddle.so", "app/private/libmiddle.so");
  move_file("libleaf.so", "app/libleaf.so");
  report_both("libleaf.so is in app, where only an inherited path leads");

  move_file("app/libleaf.so", "app/private/libleaf.so");
  report_both("both are in app/private");

  copy_file("app/private/libmiddle.so", "environment/libmiddle.so");
  copy_file("app/private/libleaf.so", "environment/libleaf.so");
  report_both("and also in LD_LIBRARY_PATH");

  show("dlopen searches LD_LIBRARY_PATH too", dlopen("libleaf.so", RTLD_NOW) != NULL);
  show("and the system's folders", dlopen("libgcc_s.so.1", RTLD_NOW) != NULL);
  copy_file("app/private/libleaf.so", "app/libhidden.so");
  show("and anywhere else", dlopen("libhidden.so", RTLD_NOW) != NULL);
}
