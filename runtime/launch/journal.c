/* An entry runs from the start of its first command to the end of its last. */
#include "runtime/launch/journal.h"

#include <stdlib.h>

#include "runtime/launch/station.h"
#include "runtime/opencl/queue.h"

/* A call may run two thousand million passes. Later ones than this go unrecorded. */
enum { MOST_PASSES = 4096 };

struct journal_entry {
    enum launch_command command;
    uint32_t index;
    cl_event first, last;
};

static struct journal_entry *find(const struct journal *journal, enum launch_command command,
                                  uint32_t index)
{
    for (size_t i = journal->count; i-- > 0;) {
        if (journal->entries[i].command == command && journal->entries[i].index == index) {
            return &journal->entries[i];
        }
    }
    return NULL;
}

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
    if (!station->timed || !event || (command == LAUNCH_RUN && index >= MOST_PASSES)) {
        return;
    }
    struct journal_entry *entry = find(journal, command, index);
    if (entry) {
        clReleaseEvent(entry->last);
    } else if (make_room(journal)) {
        entry = &journal->entries[journal->count++];
        *entry = (struct journal_entry){.command = command, .index = index, .first = event};
        clRetainEvent(event);
    } else {
        station_note(station, error_out_of_memory());
        return;
    }
    entry->last = event;
    clRetainEvent(event);
}

/* The launch has succeeded, so times that the driver withholds only cost their entry. */
static void report(const struct journal_entry *entry, launch_observer *observe, void *context)
{
    struct launch_event event = {.command = entry->command, .index = entry->index};
    struct bc2cl_times last;
    if (event_read_times(entry->first, &event.times) == CL_SUCCESS &&
        event_read_times(entry->last, &last) == CL_SUCCESS) {
        event.times.ended = last.ended;
        observe(context, &event);
    }
}

void journal_report(struct station *station, launch_observer *observe)
{
    struct journal *journal = &station->journal;
    for (enum launch_command command = LAUNCH_UPLOAD; command <= LAUNCH_DOWNLOAD; command++) {
        for (size_t i = 0; i < journal->count && !station->error; i++) {
            if (journal->entries[i].command == command) {
                report(&journal->entries[i], observe, station->host->context);
            }
        }
    }
    for (size_t i = 0; i < journal->count; i++) {
        clReleaseEvent(journal->entries[i].first);
        clReleaseEvent(journal->entries[i].last);
    }
    journal->count = 0;
}

void journal_release(struct journal *journal)
{
    free(journal->entries);
}
