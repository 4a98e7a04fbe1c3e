#include "forms.h"

thread_local int Widget::member = 0;

void count_in_other_file() {
  ++Widget::member;
  ++per_type<char>;
  ++inline_variable;
  ++internal;
}
