// libcurl, loaded on first use, for http and https alone.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct segue_curl segue_curl;

/// Each callback gives false to stop the transfer.
typedef struct {
  void *context;
  bool (*header)(void *context, const char *line, size_t size);
  bool (*body)(void *context, const char *bytes, size_t size);
  /// Called at least once a second.
  bool (*pulse)(void *context);
} segue_curl_listener;

typedef enum { segue_curl_done, segue_curl_stopped, segue_curl_passing_fault, segue_curl_bad_certificate, segue_curl_forbidden_protocol, segue_curl_lasting_fault } segue_curl_result;

/// A handle that keeps its connection between requests, or null when libcurl is not installed.
segue_curl *segue_curl_open(const char *user_agent);
void segue_curl_close(segue_curl *curl);
/// `range` may be null. Afterwards `reason` describes any fault, without naming the URL.
segue_curl_result segue_curl_fetch(segue_curl *curl, const char *url, const char *range, bool headers_only, segue_curl_listener listener, const char **reason);
