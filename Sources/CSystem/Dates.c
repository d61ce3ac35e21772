#define _GNU_SOURCE
#include "CSystem.h"

#include <time.h>

long segue_parse_date(const char *text) {
  struct tm parts = {0};
  if (!strptime(text, "%Y-%m-%dT%H:%M:%S%z", &parts)) return -1;
  long offset = parts.tm_gmtoff;
  return timegm(&parts) - offset;
}
