/* The commands of one call, kept so that a profiler can be told their times. */
#ifndef RUNTIME_LAUNCH_JOURNAL_H
#define RUNTIME_LAUNCH_JOURNAL_H

#include "runtime/launch/host.h"
#include "runtime/opencl/status.h"

struct station;

/* A zeroed journal is empty. */
struct journal {
    struct journal_entry *entries;
    size_t count, capacity;
};

/* Retains the event, which may be NULL, if the station is timed. The pieces of one transfer or pass
 * become one entry. */
void journal_add(struct station *station, enum launch_command command, uint32_t index,
                 cl_event event);

/* Empties the journal, telling the observer unless there was an error. All commands must
 * have ended. */
void journal_report(struct station *station, launch_observer *observe);

void journal_release(struct journal *journal);

#endif
