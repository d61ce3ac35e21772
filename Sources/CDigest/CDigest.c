#include "CDigest.h"

#include <dlfcn.h>
#include <md5.h>
#include <pthread.h>
#include <string.h>

static __typeof__(MD5Data) *digest;

static void load(void) {
  void *library = dlopen("libmd.so.0", RTLD_LAZY);
  if (library) digest = dlsym(library, "MD5Data");
}

bool segue_md5(const char *text, char *digits) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return digest && digest((const uint8_t *)text, strlen(text), digits);
}
