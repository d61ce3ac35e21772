// Linux calls that Swift cannot reach directly: macros, variadic functions and GNU extensions.
#pragma once
#include <dirent.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/types.h>

// MARK: - Sockets

/// How many descriptors one call can send or receive.
enum { segue_most_descriptors = 4 };

/// Sends bytes, and descriptors with them, without raising SIGPIPE.
ssize_t segue_send(int socket, const void *bytes, size_t count, const int *descriptors,
                   int descriptor_count);
/// Receives bytes. `descriptors` has room for the most, and `descriptor_count` says how many came.
ssize_t segue_receive(int socket, void *bytes, size_t count, int *descriptors,
                      int *descriptor_count);
/// The user at the other end of a unix socket, or -1.
long segue_peer_user(int socket);
int segue_accept(int socket);

// MARK: - Processes and threads

/// Starts a program with `channel` as its standard input and output, and no other descriptor of
/// ours. Gives its process id, or the negated error number.
pid_t segue_spawn(const char *program, char *const *arguments, char *const *environment,
                  int channel, bool own_session);

/// Each `NAME=value` of this process, up to a null.
char **segue_environment(void);

void segue_name_thread(const char *name);
/// Makes the calling thread give way to the screen and the music. Its priority becomes a step lower
/// than that of the thread that started it.
void segue_lower_thread_priority(void);

void segue_release_free_memory(void);
/// Left to itself, malloc keeps for each thread twice the largest block that was ever freed.
void segue_limit_idle_memory(void);

// MARK: - Files

/// Opens a new file that lives in memory alone.
int segue_memory_file(void);
/// Frees the room that some of a file's bytes take, if its file system can.
void segue_punch_hole(int descriptor, off_t offset, off_t length);

/// Always false before Linux 5.8.
bool segue_is_mount_point(const char *path);
/// Whether a path is on a network file system, or on a FUSE one that has no disk of its own.
bool segue_is_distant(const char *path);
/// Copies those that this user may read and set.
void segue_copy_extended_attributes(int from, int to);

/// Swift would copy all 256 bytes of the array, which may reach past the end of the entry.
static inline const char *segue_entry_name(const struct dirent *entry) { return entry->d_name; }

// MARK: - Dates

/// Reads a date such as `2023-03-14T17:51:22+01:00` as seconds since 1970. Negative if it is none.
long segue_parse_date(const char *text);

// MARK: - Signals and the terminal

/// Makes a signal write its number, as one byte, to the pipe whose reading end this gives. Blocking
/// calls on the thread that takes the signal are interrupted.
int segue_catch_signal(int number);
void segue_ignore_signal(int number);
/// Stops this process as Ctrl-Z would, and returns when it is continued.
void segue_suspend(void);

/// Gives false if the size is not known. `width` and `height` are in pixels, and may be 0.
bool segue_terminal_size(int descriptor, int *columns, int *rows, int *width, int *height);
