// TagLib's readers behind a C interface. The caller names the container, since TagLib would trust
// the file's extension.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Room for the name of any ID3v1 genre.
#define SEGUE_TAGS_GENRE_SIZE 64

typedef struct segue_tags segue_tags;

/// A number that is not known is zero.
typedef struct {
  int milliseconds;
  int bit_rate;
  int sample_rate;
  int channels;
  const char *codec;
} segue_tags_audio;

/// The bytes of a file. The functions work as `read` and `lseek` do.
typedef struct {
  void *context;
  long length;
  long (*read)(void *context, void *buffer, long count);
  long (*seek)(void *context, long distance, int whence);
} segue_tags_input;

/// Gets one value, in UTF-8. `layer` counts a file's tags from the most trusted.
typedef void (*segue_tags_visitor)(void *context, int layer, const char *name, const char *value,
                                   bool claims_latin1);

/// Null when the file is not a valid one of its kind.
segue_tags *segue_tags_open(segue_tags_input input, const char *container);
void segue_tags_close(segue_tags *tags);

segue_tags_audio segue_tags_properties(segue_tags *tags);

/// Calls `visitor` with each value of each of the file's tags.
void segue_tags_visit(segue_tags *tags, segue_tags_visitor visitor, void *context);

/// The front cover, or else the first picture. The bytes last until the file is closed.
const void *segue_tags_picture(segue_tags *tags, size_t *size);

/// Copies the name of an ID3v1 genre number, or an empty one, to `SEGUE_TAGS_GENRE_SIZE` bytes.
void segue_tags_genre(int number, char *name);

#ifdef __cplusplus
}
#endif
