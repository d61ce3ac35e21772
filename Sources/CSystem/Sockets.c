#define _GNU_SOURCE
#include "CSystem.h"

#include <string.h>
#include <sys/socket.h>

/// Room for the descriptors of one message.
typedef union {
  char bytes[CMSG_SPACE(segue_most_descriptors * sizeof(int))];
  struct cmsghdr alignment;
} control_buffer;

ssize_t segue_send(int socket, const void *bytes, size_t count, const int *descriptors,
                   int descriptor_count) {
  control_buffer control = {0};
  struct iovec data = {.iov_base = (void *)bytes, .iov_len = count};
  struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1};
  if (descriptor_count > 0 && descriptor_count <= segue_most_descriptors) {
    size_t size = descriptor_count * sizeof(int);
    message.msg_control = control.bytes;
    message.msg_controllen = CMSG_SPACE(size);
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(size);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), descriptors, size);
  }
  return sendmsg(socket, &message, MSG_NOSIGNAL);
}

ssize_t segue_receive(int socket, void *bytes, size_t count, int *descriptors,
                      int *descriptor_count) {
  control_buffer control;
  struct iovec data = {.iov_base = bytes, .iov_len = count};
  struct msghdr message = {
      .msg_iov = &data,
      .msg_iovlen = 1,
      .msg_control = control.bytes,
      .msg_controllen = sizeof control.bytes,
  };
  *descriptor_count = 0;
  ssize_t received = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
  if (received <= 0) return received;

  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  if (header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS) {
    size_t size = header->cmsg_len - CMSG_LEN(0);
    memcpy(descriptors, CMSG_DATA(header), size);
    *descriptor_count = size / sizeof(int);
  }
  return received;
}

long segue_peer_user(int socket) {
  struct ucred peer;
  socklen_t size = sizeof peer;
  if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return -1;
  return peer.uid;
}

int segue_accept(int socket) { return accept4(socket, NULL, NULL, SOCK_CLOEXEC); }
