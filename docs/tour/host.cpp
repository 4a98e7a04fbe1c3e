// Chapter 5: loads the libraries that its arguments name.
#include <dlfcn.h>

#include <cstdio>

int main(int count, char** names) {
  for (int i = 1; i < count; ++i) std::puts(dlopen(names[i], RTLD_NOW) ? "loaded" : dlerror());
}
