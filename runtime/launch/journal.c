/* An entry for each command. A transfer or pass runs from the start of its first to the end of its
 * last. */
#include "runtime/launch/journal.h"

#include <stdlib.h>

#include "runtime/launch/station.h"
#include "runtime/opencl/queue.h"

/* A call may run two thousand million passes. What lies beyond these goes unrecorded. */
enum { MOST_PASSES = 4096, MOST_ENTRIES = 1 << 16 };

struct journal_entry {
    enum launch_command command;
    uint32_t index;
    cl_event event;
    bool is_reported;
};

static bool make_room(struct journal *journal)
{
    if (journal->count == journal->capacity) {
        size_t capacity = 2 * journal->capacity + 16;
        struct journal_entry *entries = realloc(journal->entries, capacity * sizeof *entries);
        if (!entries) {
            return false;
        }
        journal->entries = entries;
        journal->capacity = capacity;
    }
    return true;
}

void journal_add(struct station *station, enum launch_command command, uint32_t index,
                 cl_event event)
{
    struct journal *journal = &station->journal;
    if (!station->timed || !event || journal->count == MOST_ENTRIES ||
        (command == LAUNCH_RUN && index >= MOST_PASSES)) {
        return;
    }
    if (!make_room(journal)) {
        station_note(station, error_out_of_memory());
        return;
    }
    if (opencl.clRetainEvent(event) == CL_SUCCESS) {
        journal->entries[journal->count++] = (struct journal_entry){command, index, event, false};
    }
}

static double duration(const struct journal_entry *entry)
{
    struct bc2cl_times times;
    return event_read_times(entry->event, &times) == CL_SUCCESS
               ? (double)(times.ended - times.started)
               : 0;
}

double journal_pass_time(const struct journal *journal)
{
    double total = 0;
    uint32_t passes = 1;
    for (size_t i = 0; i < journal->count; i++) {
        if (journal->entries[i].command == LAUNCH_RUN) {
            total += duration(&journal->entries[i]);
            passes = journal->entries[i].index + 1;
        }
    }
    return total / passes;
}

double journal_transfer_time(const struct journal *journal, enum launch_command direction,
                             uint32_t index)
{
    double total = 0;
    for (size_t i = 0; i < journal->count; i++) {
        if (journal->entries[i].command == direction && journal->entries[i].index == index) {
            total += duration(&journal->entries[i]);
        }
    }
    return total;
}

/* Reports an entry together with the later pieces of the same transfer or pass. The launch has
 * succeeded, so times that the driver withholds only cost their event. */
static void report(const struct station *station, size_t first, launch_observer *observe)
{
    struct journal_entry *entries = station->journal.entries;
    struct launch_event event = {.command = entries[first].command, .index = entries[first].index};
    size_t last = first;
    for (size_t i = first; i < station->journal.count; i++) {
        if (entries[i].command == event.command && entries[i].index == event.index) {
            entries[i].is_reported = true;
            last = i;
        }
    }
    struct bc2cl_times end;
    if (event_read_times(entries[first].event, &event.times) == CL_SUCCESS &&
        event_read_times(entries[last].event, &end) == CL_SUCCESS) {
        event.times.ended = end.ended;
        observe(station->host->context, &event);
    }
}

void journal_report(struct station *station, launch_observer *observe)
{
    struct journal *journal = &station->journal;
    for (enum launch_command command = LAUNCH_UPLOAD; command <= LAUNCH_DOWNLOAD; command++) {
        for (size_t i = 0; i < journal->count && observe && !station->error; i++) {
            if (journal->entries[i].command == command && !journal->entries[i].is_reported) {
                report(station, i, observe);
            }
        }
    }
    while (journal->count > 0) {
        opencl.clReleaseEvent(journal->entries[--journal->count].event);
    }
}

void journal_release(struct journal *journal)
{
    free(journal->entries);
}
