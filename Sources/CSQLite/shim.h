#include <sqlite3.h>

// SQLite takes a null pointer for NULL, so an empty value is given as an empty string.

static inline void segue_bind_text(sqlite3_stmt *statement, int index, const void *bytes,
                                   int count) {
  sqlite3_bind_text(statement, index, count ? (const char *)bytes : "", count, SQLITE_TRANSIENT);
}

static inline void segue_bind_blob(sqlite3_stmt *statement, int index, const void *bytes,
                                   int count) {
  sqlite3_bind_blob(statement, index, count ? bytes : "", count, SQLITE_TRANSIENT);
}

static inline void segue_result_text(sqlite3_context *context, const char *text) {
  sqlite3_result_text(context, text, -1, SQLITE_TRANSIENT);
}

/// Memory statistics take a process-wide lock on every allocation.
static inline void segue_configure_sqlite(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
