#include "CCurl.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

#define FUNCTIONS(X) \
  X(global_init) X(easy_init) X(easy_setopt) X(easy_perform) X(easy_cleanup) X(easy_strerror) X(slist_append) X(slist_free_all)
#define DECLARE(name) __typeof__(curl_##name) *name;
#define RESOLVE(name) if (!library || !(lib.name = dlsym(library, "curl_" #name))) return;

static struct {
  FUNCTIONS(DECLARE)
  bool is_ready;
} lib;

static void load(void) {
  void *library = dlopen("libcurl.so.4", RTLD_LAZY);
  // Debian's other build of it, which may be the only one on a machine that has its headers.
  if (!library) library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
  FUNCTIONS(RESOLVE)
  lib.is_ready = lib.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

struct segue_curl {
  CURL *easy;
  struct curl_slist *headers, *aliases;
  segue_curl_listener listener;
};

static size_t on_header(char *line, size_t size, size_t count, segue_curl *curl) {
  return curl->listener.header(curl->listener.context, line, size * count) ? size * count : 0;
}

static size_t on_body(char *bytes, size_t size, size_t count, segue_curl *curl) {
  return curl->listener.body(curl->listener.context, bytes, size * count) ? size * count : 0;
}

static int on_pulse(segue_curl *curl, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
  return !curl->listener.pulse(curl->listener.context);
}

#define SET(option, value) lib.easy_setopt(curl->easy, CURLOPT_##option, value)

segue_curl *segue_curl_open(const char *user_agent) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  CURL *easy = lib.is_ready ? lib.easy_init() : NULL;
  if (!easy) return NULL;
  segue_curl *curl = calloc(1, sizeof *curl);
  *curl = (segue_curl){easy, lib.slist_append(NULL, "Icy-MetaData: 1"), lib.slist_append(NULL, "ICY 200 OK")};
  SET(PROTOCOLS_STR, "http,https"), SET(REDIR_PROTOCOLS_STR, "http,https");
  SET(FOLLOWLOCATION, 1L), SET(MAXREDIRS, 10L), SET(NOSIGNAL, 1L), SET(SUPPRESS_CONNECT_HEADERS, 1L);
  SET(USERAGENT, user_agent), SET(HTTPHEADER, curl->headers), SET(HTTP200ALIASES, curl->aliases);
  SET(HEADERFUNCTION, on_header), SET(HEADERDATA, curl), SET(WRITEFUNCTION, on_body), SET(WRITEDATA, curl);
  SET(XFERINFOFUNCTION, on_pulse), SET(XFERINFODATA, curl), SET(NOPROGRESS, 0L);
  const char *certificates = getenv("CURL_CA_BUNDLE") ? getenv("CURL_CA_BUNDLE") : getenv("SSL_CERT_FILE");
  if (certificates) SET(CAINFO, certificates);
  return curl;
}

void segue_curl_close(segue_curl *curl) {
  lib.easy_cleanup(curl->easy);
  lib.slist_free_all(curl->headers);
  lib.slist_free_all(curl->aliases);
  free(curl);
}

segue_curl_result segue_curl_fetch(segue_curl *curl, const char *url, const char *range, bool headers_only, segue_curl_listener listener, const char **reason) {
  curl->listener = listener;
  SET(URL, url), SET(RANGE, range), SET(HTTPGET, 1L), SET(NOBODY, (long)headers_only);
  CURLcode code = lib.easy_perform(curl->easy);
  *reason = lib.easy_strerror(code);
  switch (code) {
    case CURLE_OK: return segue_curl_done;
    case CURLE_WRITE_ERROR:
    case CURLE_ABORTED_BY_CALLBACK: return segue_curl_stopped;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE: return segue_curl_bad_certificate;
    case CURLE_UNSUPPORTED_PROTOCOL: return segue_curl_forbidden_protocol;
    case CURLE_URL_MALFORMAT:
    case CURLE_TOO_MANY_REDIRECTS:
    case CURLE_WEIRD_SERVER_REPLY: return segue_curl_lasting_fault;
    default: return segue_curl_passing_fault;
  }
}
