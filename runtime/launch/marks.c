/* The marks come first, a round of them at a time, and are looked at in blocks. A block with none
 * set stays where it is, and one with all set moves as fast as any other data. Only the rest has to
 * be merged, element by element. */
#include "runtime/launch/marks.h"

#include <string.h>

#include "runtime/launch/copier.h"

/* In elements. */
#define BLOCK_LENGTH COPIER_PIECE_SIZE
enum { BLOCKS_IN_A_ROUND = 64 };
#define ROUND_LENGTH (BLOCKS_IN_A_ROUND * BLOCK_LENGTH)

enum coverage { COVERS_NONE, COVERS_SOME, COVERS_ALL };

struct round {
    const char *marks;
    enum coverage blocks[BLOCKS_IN_A_ROUND];
};

static struct span elements_of(const struct transfer *transfer)
{
    int64_t size = transfer->array.element_size;
    return (struct span){transfer->bytes.begin / size, transfer->bytes.end / size};
}

/* The same elements, as bytes in their buffer of marks. */
static struct transfer transfer_of_marks(const struct transfer *transfer, cl_mem marks)
{
    return (struct transfer){.direction = LAUNCH_DOWNLOAD,
                             .buffer = marks,
                             .bytes = elements_of(transfer),
                             .parameter = transfer->parameter,
                             .origin = transfer->origin / transfer->array.element_size};
}

void marks_fill(struct station *station, const struct transfer *transfer, cl_mem marks, bool set)
{
    struct transfer place = transfer_of_marks(transfer, marks);
    cl_command_queue queue = station_queue(station, QUEUE_MAIN);
    const cl_char mark = set;
    if (queue && !span_is_empty(place.bytes)) {
        station_check(station,
                      clEnqueueFillBuffer(queue, marks, &mark, sizeof mark,
                                          (size_t)(place.bytes.begin - place.origin),
                                          (size_t)span_length(place.bytes), 0, NULL, NULL),
                      "clEnqueueFillBuffer");
    }
}

/* ---- The host's own record ---- */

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

static void find_coverage(void *context, struct span places)
{
    struct round *round = context;
    for (int64_t first = places.begin; first < places.end; first += BLOCK_LENGTH) {
        const char *marks = round->marks + first;
        size_t length = (size_t)least(BLOCK_LENGTH, places.end - first);
        bool is_mixed = memchr(marks, !marks[0], length) != NULL;
        round->blocks[first / BLOCK_LENGTH] = is_mixed   ? COVERS_SOME
                                              : marks[0] ? COVERS_ALL
                                                         : COVERS_NONE;
    }
}

/* The transfer is of one round, whose marks have arrived. */
static void download_round(struct station *station, enum queue_role role, struct transfer transfer,
                           uint64_t *stored)
{
    const struct span all = transfer.bytes;
    const int64_t block_size = BLOCK_LENGTH * transfer.array.element_size;
    const int64_t count = divide_up(span_length(all), block_size);
    struct round round = {.marks = station->marks.bytes};
    copier_share(find_coverage, &round, (struct span){0, span_length(elements_of(&transfer))});

    bool has_merged = false;
    for (int64_t first = 0, end = 0; first < count; first = end) {
        while (end < count && round.blocks[end] == round.blocks[first]) {
            end++;
        }
        struct transfer run = transfer;
        run.bytes.begin = all.begin + first * block_size;
        run.bytes.end = least(all.begin + end * block_size, all.end);
        if (round.blocks[first] == COVERS_ALL) {
            marks_note_all(&run, stored);
            transfer_start(station, role, run);
        } else if (round.blocks[first] == COVERS_SOME) {
            run.filter = (struct transfer_filter){.marks = round.marks, .origin = all.begin};
            note_marked(&run, stored);
            transfer_start(station, role, run);
            has_merged = true;
        }
    }
    if (has_merged) {
        staging_drain(station); /* before the next marks take the place of these */
    }
}

void marks_download(struct station *station, enum queue_role role, struct transfer transfer,
                    cl_mem marks, uint64_t *stored)
{
    const struct span all = transfer.bytes;
    const int64_t round_size = ROUND_LENGTH * transfer.array.element_size;
    int64_t room = least(power_of_two_at_least(span_length(elements_of(&transfer))), ROUND_LENGTH);
    if (span_is_empty(all) || !locked_reserve(station, &station->marks, room, false)) {
        return;
    }
    for (int64_t first = all.begin; first < all.end && !station->error; first += round_size) {
        transfer.bytes = (struct span){first, least(first + round_size, all.end)};
        station_move(station, role, transfer_of_marks(&transfer, marks), station->marks.bytes);
        station_settle(station, role);
        if (!station->error) {
            download_round(station, role, transfer, stored);
        }
    }
}
