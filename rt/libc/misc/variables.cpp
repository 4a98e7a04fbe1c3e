// Variables that belong to parts of glibc which Bobbin leaves out.
//
// A missing function stops a program only when it is called, but a missing variable keeps it from
// loading. These have the values that they have in glibc before any of those functions has run.
#include <netdb.h>
#include <netinet/in.h>

#include <cstddef>

#include "rt/base/export.h"

#define BOBBIN_VARIABLE [[gnu::weak, gnu::visibility("default")]]

extern "C" {

BOBBIN_VARIABLE extern const in6_addr in6addr_any = IN6ADDR_ANY_INIT;
BOBBIN_VARIABLE extern const in6_addr in6addr_loopback = IN6ADDR_LOOPBACK_INIT;

BOBBIN_VARIABLE constinit thread_local int __h_errno = 0;

// A size of zero says that the C library has registered no restartable sequences.
BOBBIN_VARIABLE extern const unsigned __rseq_size = 0;
BOBBIN_VARIABLE extern const unsigned __rseq_flags = 0;
BOBBIN_VARIABLE extern const std::ptrdiff_t __rseq_offset = 0;

BOBBIN_VARIABLE extern const char _libc_intl_domainname[] = "libc";
BOBBIN_VARIABLE int _nl_msg_cat_cntr = 0;  // programs raise it to flush cached translations

// Settings that a program makes for the regular expressions and for argp.
BOBBIN_VARIABLE unsigned long re_syntax_options = 0;
BOBBIN_VARIABLE const char* argp_program_version = nullptr;
BOBBIN_VARIABLE const char* argp_program_bug_address = nullptr;
BOBBIN_VARIABLE void (*argp_program_version_hook)() = nullptr;
BOBBIN_VARIABLE int argp_err_exit_status = 64;

}  // extern "C"

BOBBIN_EXPORT int* __h_errno_location() noexcept { return &__h_errno; }
