// A libstdc++ that was built for a glibc before 2.34 refers to these functions weakly, and a weak
// reference pulls nothing from an archive: it would call address 0, or do without. A file that
// includes this one brings them, and their neighbours, into the link. The linker then drops this
// table, and whatever nothing else refers to.
#pragma once

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include <tuple>

namespace bobbin {

[[gnu::used]] constexpr std::tuple kWeaklyUsed{
    &pthread_create,     &pthread_join,          &pthread_detach,
    &pthread_key_create, &pthread_once,          &pthread_mutex_lock,
    &pthread_cond_wait,  &pthread_rwlock_rdlock, &sched_yield,
#if __HAVE_FLOAT128
    &strtof128,          &strfromf128,
#endif
};

}  // namespace bobbin
