// Utilities from System V that programs still call: hsearch, getsubopt, ecvt and fcvt.
#define _GNU_SOURCE
#include <math.h>
#include <search.h>
#include <stdlib.h>

#include "checks.h"

int main(void) {
  static char keys[100][4];
  CHECK(hcreate(100));
  for (int at = 0; at < 100; ++at) {
    sprintf(keys[at], "%d", at);
    CHECK(hsearch((ENTRY){keys[at], keys + at}, ENTER));
  }
  CHECK(hsearch((ENTRY){"42", NULL}, ENTER)->data == keys + 42);
  FAILS_NULL(hsearch((ENTRY){"100", NULL}, FIND), ESRCH);
  hdestroy();
  passed("hsearch");

  char options[] = "ro,size=8,r=1,,size";
  char* const names[] = {"ro", "size", NULL};
  for (char *next = options, *value; *next != '\0';) {
    const int index = getsubopt(&next, names, &value);
    printf("%d [%s]\n", index, value ? value : "none");
  }

  const double values[] = {0, -1234.5678, 0.00123, 0.4, 99.96, INFINITY};
  for (int at = 0; at < 6; ++at) {
    for (int digits = -1; digits <= 3; digits += 2) {
      int point, negative;
      const char* text = fcvt(values[at], digits, &point, &negative);
      printf("[%s] %d %d, ", text, point, negative);
    }
    int point, negative;
    const char* text = ecvt(values[at], 5, &point, &negative);
    printf("[%s] %d %d\n", text, point, negative);
  }
}
