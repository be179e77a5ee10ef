/* One buffer that holds a launch's small arrays, so that one command moves them all. The host fills
 * its image, which is either copied to the device and back or, with zero copy, used by the kernel
 * where it is.
 *
 * The upload of a launch that stays queued reads its image later, so the next launch's image begins
 * after it. On the device they take turns in the same bytes. */
#ifndef RUNTIME_MEMORY_PACKED_BUFFER_H
#define RUNTIME_MEMORY_PACKED_BUFFER_H

#include "runtime/memory/mapped_memory.h"
#include "runtime/numbers.h"

#define PACKED_BUFFER_SIZE (512 * KIB)
#define PACKED_BUFFER_QUEUED_BYTES (512 * KIB)
enum { PACKED_BUFFER_MOST_PARTS = 32 };

/* Spans here are in bytes. A zeroed one has no memory yet. */
struct packed_buffer {
    struct mapped_memory images;
    int64_t origin;     /* of the current image, among those */
    buffer_handle copy; /* on the device; NULL with zero copy */
    char *sent;         /* laid out as the image, for what that held before the kernel ran */
    /* Sub-buffers made so far, since the next launch usually wants the same ones. */
    struct packed_part {
        struct span span;
        buffer_handle buffer;
    } parts[3 * PACKED_BUFFER_MOST_PARTS];
    uint32_t part_count;
};

static inline char *packed_buffer_image(const struct packed_buffer *packed)
{
    return packed->images.bytes + packed->origin;
}

/* Leaves so many bytes of the image to a queued upload. */
static inline void packed_buffer_advance(struct packed_buffer *packed, int64_t used)
{
    packed->origin += used;
}

/* Whether another image fits. If not, the uploads must end, and the buffer be rewound. */
static inline bool packed_buffer_has_room(const struct packed_buffer *packed)
{
    return packed->origin <= PACKED_BUFFER_QUEUED_BYTES;
}

static inline void packed_buffer_rewind(struct packed_buffer *packed)
{
    packed->origin = 0;
}

/* Picks the connection's packed buffer for a launch, and returns its image; NULL after an error. */
char *packed_buffer_open(struct connection *connection, bool is_zero_copy);

/* A buffer over a span that starts at the device's alignment, valid until the next launch. */
buffer_handle packed_buffer_part(struct connection *connection, struct span span);

/* Each returns an event for the caller to release if the connection is timed, and otherwise NULL.
 * Only fetching waits. With zero copy, the buffer is fetched once for each time that it is sent,
 * and its image may then have another address. */
event_handle packed_buffer_send(struct connection *connection, struct span span);
event_handle packed_buffer_fetch(struct connection *connection, struct span span);

void packed_buffer_release(struct packed_buffer *packed);

#endif
