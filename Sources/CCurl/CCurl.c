#include "CCurl.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// MARK: - Loading

#define FUNCTIONS(X) \
  X(easy_cleanup)    \
  X(easy_getinfo)    \
  X(easy_header)     \
  X(easy_init)       \
  X(easy_nextheader) \
  X(easy_perform)    \
  X(easy_setopt)     \
  X(easy_strerror)   \
  X(free)            \
  X(getdate)         \
  X(global_init)     \
  X(slist_append)    \
  X(slist_free_all)  \
  X(url)             \
  X(url_cleanup)     \
  X(url_get)         \
  X(url_set)

/// libcurl's functions, without the `curl_` that starts their names.
static struct {
#define DECLARE(name) __typeof__(curl_##name) *name;
  FUNCTIONS(DECLARE)
  bool is_ready;
} lib;

static void load(void) {
  void *library = dlopen("libcurl.so.4", RTLD_LAZY);
  // Debian's other build of it, which may be the only one on a machine that has its headers.
  if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
  if (!library) return;
#define RESOLVE(name)                       \
  lib.name = dlsym(library, "curl_" #name); \
  if (!lib.name) return;
  FUNCTIONS(RESOLVE)
  lib.is_ready = lib.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

bool segue_curl_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return lib.is_ready;
}

// MARK: - URLs

char *segue_curl_resolve(const char *base, const char *reference) {
  CURLU *url = lib.url();
  char *resolved = NULL;
  // A URL that is set over another is taken to be relative to it.
  bool is_resolved = lib.url_set(url, CURLUPART_URL, base, 0) == CURLUE_OK &&
                     lib.url_set(url, CURLUPART_URL, reference, 0) == CURLUE_OK &&
                     lib.url_get(url, CURLUPART_URL, &resolved, 0) == CURLUE_OK;
  char *copy = is_resolved ? strdup(resolved) : NULL;
  lib.free(resolved);
  lib.url_cleanup(url);
  return copy;
}

// MARK: - Dates

long segue_curl_date(const char *text) { return lib.getdate(text, NULL); }

// MARK: - Transfers

struct segue_curl {
  CURL *easy;
  struct curl_slist *status_aliases;
  segue_curl_listener listener;
};

static const char *const protocols = "http,https";
static const char *const any_known_encoding = "";
static const long most_redirects = 10;

#define SET(option, value) lib.easy_setopt(curl->easy, CURLOPT_##option, value)

// libcurl stops a transfer when a callback does not take all the bytes that it was given.

static size_t on_header(char *line, size_t size, size_t count, segue_curl *curl) {
  size_t length = size * count;
  bool ends_headers = length > 0 && (line[0] == '\r' || line[0] == '\n');
  if (!ends_headers) return length;
  return curl->listener.response(curl->listener.context) ? length : 0;
}

static size_t on_body(char *bytes, size_t size, size_t count, segue_curl *curl) {
  size_t length = size * count;
  return curl->listener.body(curl->listener.context, bytes, length) ? length : 0;
}

static int on_progress(segue_curl *curl, curl_off_t to_receive, curl_off_t received,
                       curl_off_t to_send, curl_off_t sent) {
  bool stops = !curl->listener.pulse(curl->listener.context);
  return stops;
}

segue_curl *segue_curl_open(const char *user_agent) {
  segue_curl *curl = calloc(1, sizeof *curl);
  if (!curl) return NULL;
  curl->easy = lib.easy_init();
  if (!curl->easy) {
    free(curl);
    return NULL;
  }

  SET(PROTOCOLS_STR, protocols);
  SET(REDIR_PROTOCOLS_STR, protocols);
  SET(FOLLOWLOCATION, 1L);
  SET(MAXREDIRS, most_redirects);
  SET(NOSIGNAL, 1L);
  SET(SUPPRESS_CONNECT_HEADERS, 1L);
  SET(USERAGENT, user_agent);

  // The older radio stations do not call their answer HTTP.
  curl->status_aliases = lib.slist_append(NULL, "ICY 200 OK");
  SET(HTTP200ALIASES, curl->status_aliases);

  SET(HEADERFUNCTION, on_header);
  SET(HEADERDATA, curl);
  SET(WRITEFUNCTION, on_body);
  SET(WRITEDATA, curl);
  SET(XFERINFOFUNCTION, on_progress);
  SET(XFERINFODATA, curl);
  SET(NOPROGRESS, 0L);

  const char *certificates = getenv("CURL_CA_BUNDLE");
  if (!certificates) certificates = getenv("SSL_CERT_FILE");
  if (certificates) SET(CAINFO, certificates);
  return curl;
}

void segue_curl_close(segue_curl *curl) {
  lib.easy_cleanup(curl->easy);
  lib.slist_free_all(curl->status_aliases);
  free(curl);
}

static segue_curl_outcome outcome_of(CURLcode code) {
  switch (code) {
    case CURLE_OK:
      return segue_curl_done;
    case CURLE_WRITE_ERROR:
    case CURLE_ABORTED_BY_CALLBACK:
      return segue_curl_stopped;
    case CURLE_PARTIAL_FILE:
      return segue_curl_cut_off;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
      return segue_curl_bad_certificate;
    case CURLE_UNSUPPORTED_PROTOCOL:
      return segue_curl_forbidden_protocol;
    case CURLE_URL_MALFORMAT:
    case CURLE_TOO_MANY_REDIRECTS:
    case CURLE_WEIRD_SERVER_REPLY:
      return segue_curl_lasting_fault;
    default:
      return segue_curl_passing_fault;
  }
}

static struct curl_slist *headers_of(segue_curl_request request) {
  // Radio stations send titles only when asked.
  struct curl_slist *headers = lib.slist_append(NULL, "Icy-MetaData: 1");
  if (request.authorization) headers = lib.slist_append(headers, request.authorization);
  if (request.json) headers = lib.slist_append(headers, "Content-Type: application/json");
  return headers;
}

segue_curl_result segue_curl_fetch(segue_curl *curl, segue_curl_request request,
                                   segue_curl_listener listener) {
  curl->listener = listener;
  SET(URL, request.url);
  SET(RANGE, request.range);
  SET(ACCEPT_ENCODING, request.may_be_compressed ? any_known_encoding : NULL);
  SET(HTTPGET, 1L);
  SET(NOBODY, (long)request.headers_only);
  if (request.json) SET(POSTFIELDS, request.json);
  struct curl_slist *headers = headers_of(request);
  SET(HTTPHEADER, headers);
  CURLcode code = lib.easy_perform(curl->easy);
  lib.slist_free_all(headers);
  return (segue_curl_result){.outcome = outcome_of(code), .reason = lib.easy_strerror(code)};
}

// MARK: - The latest response

static const int latest_request = -1;

long segue_curl_status(segue_curl *curl) {
  long status = 0;
  lib.easy_getinfo(curl->easy, CURLINFO_RESPONSE_CODE, &status);
  return status;
}

static struct curl_header *header_at(segue_curl *curl, const char *name, size_t index) {
  struct curl_header *header;
  CURLHcode code = lib.easy_header(curl->easy, name, index, CURLH_HEADER, latest_request, &header);
  return code == CURLHE_OK ? header : NULL;
}

const char *segue_curl_header(segue_curl *curl, const char *name) {
  struct curl_header *header = header_at(curl, name, 0);
  if (header && header->amount > 1) header = header_at(curl, name, header->amount - 1);
  return header ? header->value : NULL;
}

bool segue_curl_has_header_starting(segue_curl *curl, const char *prefix) {
  struct curl_header *header = NULL;
  while ((header = lib.easy_nextheader(curl->easy, CURLH_HEADER, latest_request, header))) {
    if (strncasecmp(header->name, prefix, strlen(prefix)) == 0) return true;
  }
  return false;
}
