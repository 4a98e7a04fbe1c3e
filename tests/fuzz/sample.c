// A small library or program with every common kind of relocation.
#include <stdio.h>

__thread int exported_tls = 1;
static __thread int private_tls[8];
static int numbers[4];
int* pointers[] = {numbers, numbers + 1, numbers + 2, numbers + 3};
int (*imported)(const char*) = puts;

int main(int count, char** words) {
  return fputs(words[0], stdout) + exported_tls + private_tls[count]++;
}
