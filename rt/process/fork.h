#pragma once

namespace bobbin::process {

// Drops the pthread_atfork handlers of the library with this __dso_handle.
void forget_fork_handlers(const void* owner);

}  // namespace bobbin::process
