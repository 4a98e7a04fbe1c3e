// Has checked code compile its own copy of std::string, with hooks, rather than call libstdc++'s.
#pragma GCC system_header

#include_next <bits/c++config.h>

#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE -1
