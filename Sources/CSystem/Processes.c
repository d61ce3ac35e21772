#define _GNU_SOURCE
#include "CSystem.h"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
  /// How much nicer a background thread is.
  background_niceness = 10,
  /// More free memory than this at the top of a heap goes back to the system.
  most_idle_bytes = 1 << 18,
  /// A block this large gets a mapping of its own, which ends when it is freed.
  mapped_block_bytes = 1 << 19,
};

pid_t segue_spawn(const char *program, char *const *arguments, char *const *environment,
                  int channel, bool own_session) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&actions, "/");

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, own_session ? POSIX_SPAWN_SETSID : POSIX_SPAWN_SETPGROUP);

  pid_t child;
  int error = posix_spawn(&child, program, &actions, &attributes, arguments, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error ? -error : child;
}

char **segue_environment(void) { return environ; }

void segue_name_thread(const char *name) { prctl(PR_SET_NAME, name); }

void segue_lower_thread_priority(void) {
  int niceness = getpriority(PRIO_PROCESS, gettid());
  setpriority(PRIO_PROCESS, gettid(), niceness + background_niceness);
}

void segue_release_free_memory(void) { malloc_trim(0); }

void segue_limit_idle_memory(void) {
  mallopt(M_TRIM_THRESHOLD, most_idle_bytes);
  mallopt(M_MMAP_THRESHOLD, mapped_block_bytes);
}
