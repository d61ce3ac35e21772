#define _GNU_SOURCE
#include "CSystem.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { reading_end, writing_end };

static int signal_pipe[2] = {-1, -1};

static void note_signal(int number) {
  int saved_errno = errno;
  unsigned char byte = number;
  // It fails only if the pipe is full, and then the reader has enough to wake it.
  (void)!write(signal_pipe[writing_end], &byte, 1);
  errno = saved_errno;
}

int segue_catch_signal(int number) {
  bool has_pipe = signal_pipe[reading_end] >= 0;
  if (!has_pipe && pipe2(signal_pipe, O_CLOEXEC | O_NONBLOCK) != 0) return -1;
  struct sigaction noting = {.sa_handler = note_signal};
  sigaction(number, &noting, NULL);
  return signal_pipe[reading_end];
}

void segue_ignore_signal(int number) { signal(number, SIG_IGN); }

void segue_suspend(void) {
  struct sigaction stopping = {.sa_handler = SIG_DFL};
  struct sigaction previous;
  sigaction(SIGTSTP, &stopping, &previous);
  raise(SIGTSTP);
  sigaction(SIGTSTP, &previous, NULL);
}

bool segue_terminal_size(int descriptor, int *columns, int *rows, int *width, int *height) {
  struct winsize size;
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return false;
  if (size.ws_col == 0 || size.ws_row == 0) return false;
  *columns = size.ws_col;
  *rows = size.ws_row;
  *width = size.ws_xpixel;
  *height = size.ws_ypixel;
  return true;
}
