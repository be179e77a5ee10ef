/* Elements are taken in blocks. A block with no mark is not downloaded, and one that is all marked
 * is downloaded whole. Only for the rest do the marks go to the host, which merges element by
 * element. */
#include "runtime/memory/marks.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/memory/coverage.h"
#include "runtime/memory/own_kernels.h"

#define MOST_MARKS_ON_THE_HOST (8 * MIB)

static struct span elements_of(const struct transfer *transfer)
{
    int64_t size = transfer->array.element_size;
    return (struct span){transfer->bytes.begin / size, transfer->bytes.end / size};
}

/* Where their marks are in the buffer. */
static struct span places_of(const struct transfer *transfer)
{
    int64_t size = transfer->array.element_size;
    return (struct span){(transfer->bytes.begin - transfer->origin) / size,
                         (transfer->bytes.end - transfer->origin) / size};
}

void marks_fill(struct connection *connection, const struct transfer *transfer, buffer_handle marks,
                bool set)
{
    connection_fill(connection, QUEUE_MAIN, marks, places_of(transfer), set ? 1 : 0);
}

void marks_set_pattern(struct connection *connection, buffer_handle marks,
                       const struct pattern *pattern)
{
    enum { THREADS = 1 << 18 };
    const int64_t numbers[8] = {pattern->strides[0], pattern->strides[1], pattern->strides[2],
                                pattern->first,      pattern->counts[0],  pattern->counts[1],
                                pattern->counts[2]};
    const struct own_argument arguments[] = {
        {sizeof(buffer_handle), &marks}, {sizeof numbers, numbers}, {0}};
    own_kernel_run(connection, QUEUE_MAIN, OWN_MARK_PATTERN, arguments, (size_t[2]){THREADS, 1});
}

/* ---- The bits of the elements that were downloaded ---- */

enum { WORD_BITS = 64 };

void marks_note_all(const struct transfer *transfer, uint64_t *stored)
{
    struct span elements = elements_of(transfer);
    for (int64_t i = elements.begin; stored && i < elements.end;) {
        bool is_whole_word = i % WORD_BITS == 0 && i + WORD_BITS <= elements.end;
        stored[i / WORD_BITS] |= is_whole_word ? UINT64_MAX : UINT64_C(1) << i % WORD_BITS;
        i += is_whole_word ? WORD_BITS : 1;
    }
}

static void note_marked(const struct transfer *transfer, uint64_t *stored)
{
    struct span elements = elements_of(transfer);
    int64_t origin = transfer->filter.origin / transfer->array.element_size;
    for (int64_t i = elements.begin; stored && i < elements.end; i++) {
        stored[i / WORD_BITS] |= (uint64_t)transfer->filter.marks[i - origin] << i % WORD_BITS;
    }
}

/* ---- Downloading ---- */

static void download_and_merge(struct connection *connection, enum queue_role role,
                               struct transfer transfer, buffer_handle marks, uint64_t *stored)
{
    const struct span all = transfer.bytes;
    const int64_t room =
        least(power_of_two_at_least(span_length(places_of(&transfer))), MOST_MARKS_ON_THE_HOST);
    const int64_t step = room * transfer.array.element_size;
    mapped_memory_reserve(connection, &connection->marks, room, BUFFER_PAGE_LOCKED);
    for (int64_t first = all.begin; first < all.end && !connection->error; first += step) {
        transfer.bytes = (struct span){first, least(first + step, all.end)};
        transfer.filter =
            (struct transfer_filter){.marks = connection->marks.bytes, .origin = first};
        const struct transfer of_marks = {.direction = LAUNCH_DOWNLOAD,
                                          .buffer = marks,
                                          .bytes = places_of(&transfer),
                                          .parameter = transfer.parameter};
        connection_move(connection, role, of_marks, connection->marks.bytes);
        connection_finish_queue(connection, role);
        transfer_start(connection, role, transfer);
        staging_drain(connection); /* before other marks take the place of these */
        if (!connection->error) {
            note_marked(&transfer, stored);
        }
    }
}

void marks_download(struct connection *connection, enum queue_role role, struct transfer transfer,
                    buffer_handle marks, uint64_t *stored)
{
    const struct span all = transfer.bytes;
    if (span_is_empty(all)) {
        return;
    }
    const int64_t block_size = COVERAGE_BLOCK * transfer.array.element_size;
    const int64_t count = divide_up(span_length(all), block_size);
    struct coverage *blocks = coverage_find(connection, role, marks, places_of(&transfer));
    for (int64_t first = 0, end = 0; blocks && first < count; first = end) {
        while (end < count && memcmp(&blocks[end], &blocks[first], sizeof *blocks) == 0) {
            end++;
        }
        transfer.bytes.begin = all.begin + first * block_size;
        transfer.bytes.end = least(all.begin + end * block_size, all.end);
        if (blocks[first].has_set && blocks[first].has_clear) {
            download_and_merge(connection, role, transfer, marks, stored);
        } else if (blocks[first].has_set) {
            marks_note_all(&transfer, stored);
            transfer_start(connection, role, transfer);
        }
    }
    free(blocks);
}
