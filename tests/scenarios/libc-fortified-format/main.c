// With _FORTIFY_SOURCE=2, %n works in a constant format and ends the program in a writable one.
// flags: -D_FORTIFY_SOURCE=2
// status: 134
#include <stdio.h>

char harmless[] = "100%%n %s\n";
char writable[] = "ab%1$n\n";

int main(void) {
  int count = 0;
  printf("one%n\n", &count);
  printf("%d\n", count);
  printf(harmless, "fine");
  fflush(stdout);
  printf(writable, &count);
}
