// A stream on a pipe to or from a shell command. pclose is fclose, which waits for the child.
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>

#include "rt/base/export.h"
#include "rt/libc/stdio/open.h"
#include "rt/libc/stdio/stream_list.h"
#include "rt/thread/cancel.h"

namespace bobbin::stdio {
namespace {

// Starts the shell with `pipe_end` as its descriptor `target`. Returns 0 or an error number.
int spawn_shell(pid_t& child, const char* command, int pipe_end, int target) {
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error != 0) return error;
  // A child that inherited an earlier pipe would keep its reader from ever seeing the end.
  for (const Stream& other : opened_streams) {
    if (error == 0 && other.child != 0) {
      error = posix_spawn_file_actions_addclose(&actions, other._fileno);
    }
  }
  if (error == 0) error = posix_spawn_file_actions_adddup2(&actions, pipe_end, target);
  if (error == 0) {
    std::array<const char*, 4> arguments{"sh", "-c", command, nullptr};
    error = posix_spawn(&child, "/bin/sh", &actions, nullptr, const_cast<char**>(arguments.data()),
                        environ);
  }
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

FILE* open_command(const char* command, bool reads, bool close_on_exec) {
  const thread::CancelDisabled list_is_locked;
  const kernel::Locked list(stream_list_lock);  // No other popen may see our end unmarked.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return nullptr;
  const int ours = ends[reads ? 0 : 1];
  const int theirs = ends[reads ? 1 : 0];

  Stream* const stream = make_stream(ours, reads ? Stream::kNoWrites : Stream::kNoReads);
  pid_t child = 0;
  const int error = stream == nullptr
                        ? ENOMEM
                        : spawn_shell(child, command, theirs, reads ? STDOUT_FILENO : STDIN_FILENO);
  close(theirs);
  if (error != 0) {
    stream != nullptr ? fclose(stream) : close(ours);
    errno = error;
    return nullptr;
  }
  stream->child = child;
  if (!close_on_exec) fcntl(ours, F_SETFD, 0);
  return stream;
}

}  // namespace
}  // namespace bobbin::stdio

BOBBIN_EXPORT FILE* popen(const char* command, const char* mode_text) {
  const std::string_view mode = mode_text;
  const auto has = [&](char letter) { return mode.contains(letter); };
  if (has('r') == has('w') || mode.find_first_not_of("rwe") != std::string_view::npos) {
    errno = EINVAL;
    return nullptr;
  }
  return bobbin::stdio::open_command(command, has('r'), has('e'));
}
