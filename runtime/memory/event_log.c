/* An entry for each command. A transfer or pass runs from the start of its first to the end of its
 * last. */
#include "runtime/memory/event_log.h"

#include <stdlib.h>

#include "runtime/memory/connection.h"

/* A call may run two thousand million passes. What lies beyond these goes unrecorded. */
enum { MOST_PASSES = 4096, MOST_ENTRIES = 1 << 16 };

struct event_log_entry {
    enum launch_command command;
    uint32_t index;
    event_handle event;
    bool is_reported;
};

static bool make_room(struct event_log *log)
{
    if (log->count == log->capacity) {
        size_t capacity = 2 * log->capacity + 16;
        struct event_log_entry *entries = realloc(log->entries, capacity * sizeof *entries);
        if (!entries) {
            return false;
        }
        log->entries = entries;
        log->capacity = capacity;
    }
    return true;
}

void event_log_add(struct connection *connection, enum launch_command command, uint32_t index,
                   event_handle event)
{
    struct event_log *log = &connection->event_log;
    if (!connection->timed || !event || log->count == MOST_ENTRIES ||
        (command == LAUNCH_RUN && index >= MOST_PASSES)) {
        return;
    }
    if (!make_room(log)) {
        connection_note(connection, error_out_of_memory());
        return;
    }
    struct bc2cl_error *error = opencl_retain_event(event);
    if (!error) {
        log->entries[log->count++] = (struct event_log_entry){command, index, event, false};
    }
    bc2cl_error_destroy(error); /* the profiler misses one command, but the launch is sound */
}

static double duration(const struct event_log_entry *entry)
{
    struct bc2cl_times times;
    return opencl_read_times(entry->event, &times) ? (double)(times.ended - times.started) : 0;
}

double event_log_pass_time(const struct event_log *log)
{
    double total = 0;
    uint32_t passes = 1;
    for (size_t i = 0; i < log->count; i++) {
        if (log->entries[i].command == LAUNCH_RUN) {
            total += duration(&log->entries[i]);
            passes = log->entries[i].index + 1;
        }
    }
    return total / passes;
}

double event_log_transfer_time(const struct event_log *log, enum launch_command direction,
                               uint32_t index)
{
    double total = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (log->entries[i].command == direction && log->entries[i].index == index) {
            total += duration(&log->entries[i]);
        }
    }
    return total;
}

/* Reports an entry together with the later pieces of the same transfer or pass. The launch has
 * succeeded, so it is left out, and no error, if the driver withholds its times. */
static void report(const struct connection *connection, size_t first, launch_observer *observe)
{
    struct event_log_entry *entries = connection->event_log.entries;
    struct launch_event event = {.command = entries[first].command, .index = entries[first].index};
    size_t last = first;
    for (size_t i = first; i < connection->event_log.count; i++) {
        if (entries[i].command == event.command && entries[i].index == event.index) {
            entries[i].is_reported = true;
            last = i;
        }
    }
    struct bc2cl_times end;
    if (opencl_read_times(entries[first].event, &event.times) &&
        opencl_read_times(entries[last].event, &end)) {
        event.times.ended = end.ended;
        observe(connection->host->context, &event);
    }
}

void event_log_report(struct connection *connection, launch_observer *observe)
{
    struct event_log *log = &connection->event_log;
    for (enum launch_command command = LAUNCH_UPLOAD; command <= LAUNCH_DOWNLOAD; command++) {
        for (size_t i = 0; i < log->count && observe && !connection->error; i++) {
            if (log->entries[i].command == command && !log->entries[i].is_reported) {
                report(connection, i, observe);
            }
        }
    }
    while (log->count > 0) {
        opencl_release_event(log->entries[--log->count].event);
    }
}

void event_log_release(struct event_log *log)
{
    free(log->entries);
}
