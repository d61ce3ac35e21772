// Linux calls that Swift cannot reach directly: macros, variadic functions and GNU extensions.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/types.h>

/// Sends bytes, with up to four descriptors, without raising SIGPIPE.
ssize_t segue_send(int socket, const void *bytes, size_t count, const int *descriptors, int descriptor_count);
/// Receives bytes. `descriptors` has room for four, and `descriptor_count` says how many came.
ssize_t segue_receive(int socket, void *bytes, size_t count, int *descriptors, int *descriptor_count);
/// The user at the other end of a unix socket, or -1.
long segue_peer_user(int socket);
int segue_accept(int socket);

/// Starts a program with `input` and `output` as its standard streams and no other descriptor of ours.
/// Gives its process id, or the negated error number.
pid_t segue_spawn(const char *program, char *const *arguments, int input, int output, bool own_session);
void segue_die_with_parent(void);

void segue_name_thread(const char *name);
/// Makes the calling thread give way to the screen and the music.
/// Lowers it by a step from that of the thread that started this one.
void segue_lower_thread_priority(void);
void segue_release_free_memory(void);
/// Left to itself, malloc keeps for each thread twice the largest block that was ever freed.
void segue_limit_idle_memory(void);

int segue_memory_file(void);
void segue_punch_hole(int descriptor, off_t offset, off_t length);
void segue_copy_extended_attributes(int from, int to);

/// Makes a signal write its number, as one byte, to the pipe whose reading end this gives. Blocking calls on the
/// thread that takes the signal are interrupted.
int segue_catch_signal(int number);
void segue_ignore_signal(int number);
/// Stops this process as Ctrl-Z would, and returns when it is continued.
void segue_suspend(void);

bool segue_terminal_size(int descriptor, int *columns, int *rows, int *width, int *height);
