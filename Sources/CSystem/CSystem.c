#define _GNU_SOURCE
#include "CSystem.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { most_descriptors = 4 };

typedef union {
  char bytes[CMSG_SPACE(most_descriptors * sizeof(int))];
  struct cmsghdr alignment;
} control_buffer;

ssize_t segue_send(int socket, const void *bytes, size_t count, const int *descriptors, int descriptor_count) {
  control_buffer control = {0};
  struct iovec data = {(void *)bytes, count};
  struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1};
  if (descriptor_count > 0 && descriptor_count <= most_descriptors) {
    size_t size = descriptor_count * sizeof(int);
    message.msg_control = control.bytes;
    message.msg_controllen = CMSG_SPACE(size);
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), descriptors, size);
  }
  return sendmsg(socket, &message, MSG_NOSIGNAL);
}

ssize_t segue_receive(int socket, void *bytes, size_t count, int *descriptors, int *descriptor_count) {
  control_buffer control;
  struct iovec data = {bytes, count};
  struct msghdr message = {
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.bytes, .msg_controllen = sizeof control.bytes};
  ssize_t received = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
  struct cmsghdr *header = received > 0 ? CMSG_FIRSTHDR(&message) : NULL;
  *descriptor_count = 0;
  if (header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS) {
    *descriptor_count = (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    memcpy(descriptors, CMSG_DATA(header), *descriptor_count * sizeof(int));
  }
  return received;
}

long segue_peer_user(int socket) {
  struct ucred peer;
  socklen_t size = sizeof peer;
  return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 ? (long)peer.uid : -1;
}

int segue_accept(int socket) { return accept4(socket, NULL, NULL, SOCK_CLOEXEC); }

pid_t segue_spawn(const char *program, char *const *arguments, int input, int output, bool own_session) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, 0);
  posix_spawn_file_actions_adddup2(&actions, output, 1);
  posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawn_file_actions_addchdir_np(&actions, "/");
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, own_session ? POSIX_SPAWN_SETSID : POSIX_SPAWN_SETPGROUP);
  pid_t child;
  int error = posix_spawn(&child, program, &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error ? -error : child;
}

void segue_die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }
void segue_name_thread(const char *name) { prctl(PR_SET_NAME, name); }
void segue_lower_thread_priority(void) { setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + 10); }
void segue_release_free_memory(void) { malloc_trim(0); }

void segue_limit_idle_memory(void) {
  mallopt(M_TRIM_THRESHOLD, 1 << 18);
  mallopt(M_MMAP_THRESHOLD, 1 << 19);
}

int segue_memory_file(void) { return memfd_create("segue", MFD_CLOEXEC); }

void segue_punch_hole(int descriptor, off_t offset, off_t length) {
  fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, length);
}

void segue_copy_extended_attributes(int from, int to) {
  char names[16384], value[65536];
  ssize_t size = flistxattr(from, names, sizeof names);
  for (char *name = names; size > 0 && name < names + size; name += strlen(name) + 1) {
    ssize_t length = fgetxattr(from, name, value, sizeof value);
    if (length >= 0) fsetxattr(to, name, value, length, 0);
  }
}

static int signal_pipe[2] = {-1, -1};

static void note_signal(int number) {
  int saved = errno;
  unsigned char byte = number;
  (void)!write(signal_pipe[1], &byte, 1);
  errno = saved;
}

int segue_catch_signal(int number) {
  if (signal_pipe[0] < 0 && pipe2(signal_pipe, O_CLOEXEC | O_NONBLOCK) != 0) return -1;
  sigaction(number, &(struct sigaction){.sa_handler = note_signal}, NULL);
  return signal_pipe[0];
}

void segue_ignore_signal(int number) { signal(number, SIG_IGN); }

void segue_suspend(void) {
  struct sigaction previous;
  sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &previous);
  raise(SIGTSTP);
  sigaction(SIGTSTP, &previous, NULL);
}

bool segue_terminal_size(int descriptor, int *columns, int *rows, int *width, int *height) {
  struct winsize size;
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return false;
  *columns = size.ws_col, *rows = size.ws_row, *width = size.ws_xpixel, *height = size.ws_ypixel;
  return true;
}
