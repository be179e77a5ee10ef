/* While the array is pinned the work can be shared among threads, and a filter is cheap. Otherwise
 * the host copies each run of elements itself. */
#include "runtime/memory/host_copy.h"

#include <string.h>

#include "runtime/memory/parallel_copy.h"

/* Elements are filtered in batches of so many, and singly only if a batch is mixed. */
enum { BATCH = 32 };

struct copy {
    const struct transfer *transfer;
    char *image;
    char *elements; /* if pinned */
};

static char *in_image(const struct copy *copy, int64_t at)
{
    return copy->image + (at - copy->transfer->bytes.begin);
}

/* ---- Filters ---- */

static bool merges(const struct transfer *transfer)
{
    return transfer->direction == LAUNCH_DOWNLOAD && transfer_is_filtered(transfer);
}

/* These take the element's size as a parameter, so that inlining specialises their loops for it. */

static inline bool is_stored(const struct copy *copy, int64_t at, int64_t size)
{
    const struct transfer_filter *filter = &copy->transfer->filter;
    if (filter->marks) {
        return filter->marks[(at - filter->origin) / size] != 0;
    }
    return memcmp(in_image(copy, at), filter->old + (at - filter->origin), (size_t)size) != 0;
}

static inline int count_stored(const struct copy *copy, int64_t at, int64_t size)
{
    const struct transfer_filter *filter = &copy->transfer->filter;
    int count = 0;
    if (filter->marks) {
        const char *marks = filter->marks + (at - filter->origin) / size;
        for (int i = 0; i < BATCH; i++) {
            count += marks[i];
        }
        return count;
    }
    const char *now = in_image(copy, at);
    const char *old = filter->old + (at - filter->origin);
    for (int64_t i = 0; i < BATCH * size; i += size) {
        count += memcmp(now + i, old + i, (size_t)size) != 0;
    }
    return count;
}

static inline void merge(const struct copy *shared, struct span bytes, int64_t size)
{
    /* A store of bytes could alias the originals, which would be read again after each one. */
    const struct transfer transfer = *shared->transfer;
    const struct copy *copy = &(struct copy){&transfer, shared->image, shared->elements};
    for (int64_t first = bytes.begin; first < bytes.end; first += BATCH * size) {
        int64_t end = least(first + BATCH * size, bytes.end);
        int count = end - first == BATCH * size ? count_stored(copy, first, size) : -1;
        if (count == BATCH) {
            memcpy(copy->elements + first, in_image(copy, first), (size_t)(BATCH * size));
        } else if (count != 0) {
            /* Which elements were stored is hard to predict, so the others go to a spare place. */
            char spare[sizeof(int64_t)];
            for (int64_t at = first; at < end; at += size) {
                memcpy(is_stored(copy, at, size) ? copy->elements + at : spare, in_image(copy, at),
                       (size_t)size);
            }
        }
    }
}

static void keep_old_values(const struct copy *copy, struct span bytes)
{
    const struct transfer_filter *filter = &copy->transfer->filter;
    if (copy->transfer->direction == LAUNCH_UPLOAD && filter->old) {
        memcpy(filter->old + (bytes.begin - filter->origin), in_image(copy, bytes.begin),
               (size_t)span_length(bytes));
    }
}

/* ---- With a pin ---- */

static void copy_pinned(void *context, struct span bytes)
{
    const struct copy *copy = context;
    if (copy->transfer->direction == LAUNCH_UPLOAD) {
        memcpy(in_image(copy, bytes.begin), copy->elements + bytes.begin,
               (size_t)span_length(bytes));
        keep_old_values(copy, bytes);
    } else if (!transfer_is_filtered(copy->transfer)) {
        memcpy(copy->elements + bytes.begin, in_image(copy, bytes.begin),
               (size_t)span_length(bytes));
    } else {
        switch (copy->transfer->array.element_size) {
        case 1: merge(copy, bytes, 1); break;
        case 2: merge(copy, bytes, 2); break;
        case 4: merge(copy, bytes, 4); break;
        default: merge(copy, bytes, 8); break;
        }
    }
}

/* ---- Without a pin ---- */

static void copy_run(const struct host_memory *host, const struct copy *copy, struct span bytes)
{
    if (!span_is_empty(bytes)) {
        host->copy(host->context, copy->transfer->array.handle, copy->transfer->direction,
                   bytes.begin, span_length(bytes), in_image(copy, bytes.begin));
    }
}

static void copy_unpinned(const struct host_memory *host, const struct copy *copy)
{
    const struct transfer *transfer = copy->transfer;
    struct span rest = transfer->bytes;
    if (merges(transfer)) {
        int64_t size = transfer->array.element_size;
        for (int64_t at = rest.begin; at < rest.end; at += size) {
            if (!is_stored(copy, at, size)) {
                copy_run(host, copy, (struct span){rest.begin, at});
                rest.begin = at + size;
            }
        }
    }
    copy_run(host, copy, rest);
    keep_old_values(copy, transfer->bytes);
}

void host_copy(const struct host_memory *host, const struct transfer *transfer, char *image)
{
    void *handle = transfer->array.handle;
    struct copy copy = {transfer, image, NULL};
    bool gains_by_pin = span_length(transfer->bytes) >= SMALLEST_PARALLEL_COPY || merges(transfer);
    if (gains_by_pin && host->can_pin(host->context, handle) == PIN_NOW) {
        copy.elements = host->pin(host->context, handle);
    }
    if (copy.elements) {
        parallel_copy(copy_pinned, &copy, transfer->bytes);
        host->unpin(host->context, handle, copy.elements);
    } else {
        copy_unpinned(host, &copy);
    }
}
