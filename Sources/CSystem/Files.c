#define _GNU_SOURCE
#include "CSystem.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>

int segue_memory_file(void) { return memfd_create("segue", MFD_CLOEXEC); }

void segue_punch_hole(int descriptor, off_t offset, off_t length) {
  fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, length);
}

void segue_copy_extended_attributes(int from, int to) {
  char names[XATTR_LIST_MAX];
  char value[XATTR_SIZE_MAX];
  ssize_t names_size = flistxattr(from, names, sizeof names);
  // The names follow one another, each ended by a zero.
  for (ssize_t offset = 0; offset < names_size; offset += strlen(names + offset) + 1) {
    const char *name = names + offset;
    ssize_t value_size = fgetxattr(from, name, value, sizeof value);
    if (value_size >= 0) fsetxattr(to, name, value, value_size, 0);
  }
}

bool segue_is_mount_point(const char *path) {
  // It asks for nothing that a network file system would have to fetch.
  struct statx status;
  if (statx(AT_FDCWD, path, AT_STATX_DONT_SYNC, 0, &status) != 0) return false;
  return status.stx_attributes & STATX_ATTR_MOUNT_ROOT;
}

bool segue_is_distant(const char *path) {
  struct statfs system;
  struct stat status;
  if (statfs(path, &system) != 0 || stat(path, &status) != 0) return false;
  switch ((unsigned)system.f_type) {
  case NFS_SUPER_MAGIC:
  case SMB_SUPER_MAGIC:
  case SMB2_SUPER_MAGIC:
  case CIFS_SUPER_MAGIC:
  case V9FS_MAGIC:
  case CEPH_SUPER_MAGIC:
  case AFS_FS_MAGIC:
    return true;
  case FUSE_SUPER_MAGIC:
    // An NTFS or exFAT disk is mounted through FUSE too, under the number of its device.
    return major(status.st_dev) == 0;
  default:
    return false;
  }
}
