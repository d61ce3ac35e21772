// TagLib's readers behind a C interface. The caller names the container, since TagLib would trust the file's extension.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef struct segue_tags segue_tags;
typedef struct {
  int milliseconds, bit_rate, sample_rate, channels;
  const char *codec;
} segue_tags_audio;

/// `layer` counts a file's tags from the most trusted. `is_latin1` says that the tag claimed Latin-1.
typedef void (*segue_tags_visitor)(void *context, int layer, const char *key, const char *value, bool is_latin1);

/// Null when the file is not a valid one of its kind.
segue_tags *segue_tags_open(const char *path, const char *container);
void segue_tags_close(segue_tags *tags);
segue_tags_audio segue_tags_properties(segue_tags *tags);
void segue_tags_visit(segue_tags *tags, segue_tags_visitor visitor, void *context);
/// The front cover, or else the first picture. The bytes last until the file is closed.
const void *segue_tags_picture(segue_tags *tags, size_t *size);
/// Copies the name of an ID3v1 genre number, or nothing.
void segue_tags_genre(int number, char *name, size_t size);

#ifdef __cplusplus
}
#endif
