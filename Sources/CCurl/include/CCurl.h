// libcurl, loaded on first use, for http and https alone.
#pragma once
#include <stdbool.h>
#include <stddef.h>

/// Loads libcurl if need be, and gives false if it is not installed. The other functions may be
/// called only once this has given true.
bool segue_curl_load(void);

// MARK: - URLs

/// The URL that `reference` means in a document at `base`, for the caller to free. Null if either
/// is malformed.
char *segue_curl_resolve(const char *base, const char *reference);

// MARK: - Dates

/// A date in any of HTTP's forms, in seconds since 1970. Negative if it is none.
long segue_curl_date(const char *text);

// MARK: - Transfers

/// Keeps its connection between requests.
typedef struct segue_curl segue_curl;

typedef struct {
  const char *url;
  /// As in `0-99`, or null for everything.
  const char *range;
  bool headers_only;
  /// Whether the server may compress the body, which then arrives unpacked.
  bool may_be_compressed;
  /// A whole `Authorization: …` line, or null.
  const char *authorization;
  /// JSON to post, or null.
  const char *json;
} segue_curl_request;

/// Each callback gives false to stop the transfer.
typedef struct {
  void *context;
  /// Called when the headers of a response have come, also those of a redirect.
  bool (*response)(void *context);
  bool (*body)(void *context, const char *bytes, size_t size);
  /// Called at least once a second.
  bool (*pulse)(void *context);
} segue_curl_listener;

typedef enum __attribute__((enum_extensibility(closed))) {
  segue_curl_done __attribute__((swift_name("done"))),
  /// A callback gave false.
  segue_curl_stopped __attribute__((swift_name("stopped"))),
  /// Trying again may get past it.
  segue_curl_passing_fault __attribute__((swift_name("passingFault"))),
  /// The body ended before its stated length, which may pass too.
  segue_curl_cut_off __attribute__((swift_name("cutOff"))),
  segue_curl_bad_certificate __attribute__((swift_name("badCertificate"))),
  segue_curl_forbidden_protocol __attribute__((swift_name("forbiddenProtocol"))),
  segue_curl_lasting_fault __attribute__((swift_name("lastingFault"))),
} segue_curl_outcome;

typedef struct {
  segue_curl_outcome outcome;
  /// Describes any fault, without naming the URL. Never null.
  const char *reason;
} segue_curl_result;

/// Null if there is no memory for it.
segue_curl *segue_curl_open(const char *user_agent);
void segue_curl_close(segue_curl *curl);
segue_curl_result segue_curl_fetch(segue_curl *curl, segue_curl_request request,
                                   segue_curl_listener listener);

// MARK: - The latest response

long segue_curl_status(segue_curl *curl);
/// The value of the last header of a name, in any case, or null. It lasts until the next call.
const char *segue_curl_header(segue_curl *curl, const char *name);
bool segue_curl_has_header_starting(segue_curl *curl, const char *prefix);
