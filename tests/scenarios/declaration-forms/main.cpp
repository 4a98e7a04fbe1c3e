// thread_local sets how long a variable lives. The rest of the declaration keeps its meaning.
//
// Inside a function it implies `static`, so the two spellings are the same ([dcl.stc]). A static
// member, an inline variable and each instance of a template are one variable per thread for the
// whole program. At namespace scope `static` means internal linkage: one per thread and per file.
//
// covers: A5
// axes: compiler linker model opt
#include "../support.h"
#include "forms.h"

static void count_in_both_files() {
  thread_local int plain = 0;
  static thread_local int with_static = 0;
  count_in_other_file();
  printf("plain %d, static %d, member %d, <char> %d, <long> %d, inline %d, internal %d\n", ++plain,
         ++with_static, ++Widget::member, ++per_type<char>, ++per_type<long>, ++inline_variable,
         ++internal);
}

static void count_twice() {
  count_in_both_files();
  count_in_both_files();
}

int main() {
  puts("main");
  count_twice();
  puts("a new thread");
  in_thread(count_twice);
}
