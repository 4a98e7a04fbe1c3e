// The room that dlclose gives back is used again for ever, in any order of closing, because free
// ranges merge. Each round fills the promised room with sixteen small initial-exec plugins, closes
// them in another order, and then loads one that needs all of it in one piece.
//
// covers: P1
// glibc: It keeps only 1664 spare bytes of static TLS, and takes back only a block at their end.
#include "../plugin.h"

enum { kParts = 16, kRounds = 8 };

int main(void) {
  int fresh = 0;
  for (int round = 0; round < kRounds; round++) {
    void* parts[kParts];
    for (int i = 0; i < kParts; i++) {
      parts[i] = load_copy("part", i);
      fresh += call(parts[i], "is_fresh");
    }
    const int stride = 2 * round + 1;  // Odd, so that it visits every part.
    for (int i = 0; i < kParts; i++) dlclose(parts[i * stride % kParts]);

    void* whole = load("./libwhole.so");
    fresh += call(whole, "is_fresh");
    dlclose(whole);
  }
  printf("%d of %d loads had a fresh block\n", fresh, kRounds * (kParts + 1));
}
