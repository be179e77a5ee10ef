/* Checked, big-endian reading of a class file, private to this module.
 *
 * The first failure is kept and every later read yields zero, so a caller can parse a whole
 * structure and look once at the end. */
#ifndef CLASSFILE_READER_H
#define CLASSFILE_READER_H

#include "classfile/classfile.h"
#include "support/text.h"

struct reader {
    struct arena *arena;
    const uint8_t *bytes;
    size_t offset, end;
    size_t origin;      /* where bytes[0] is in the file */
    const char *region; /* what stops at `end`, for messages: "the file" */
    bool failed;
    struct classfile_error *error;
};

void reader_fail(struct reader *in, size_t offset, const char *format, ...) PRINTF_LIKE(3, 4);

/* Steps over size bytes and gives their address, or NULL. */
const uint8_t *reader_take(struct reader *in, size_t size);
uint32_t reader_u1(struct reader *in);
uint32_t reader_u2(struct reader *in);
uint32_t reader_u4(struct reader *in);

/* Whether so many items can follow, so that a corrupt count never causes a large allocation. */
bool reader_has_room(struct reader *in, uint64_t count, size_t least_item_size);
/* A u2 count that has room. */
uint32_t reader_count(struct reader *in, size_t least_item_size);

#endif
