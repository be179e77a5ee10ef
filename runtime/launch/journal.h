/* The commands of one call, kept so that a profiler can be told their times. */
#ifndef RUNTIME_LAUNCH_JOURNAL_H
#define RUNTIME_LAUNCH_JOURNAL_H

#include "runtime/memory/host.h"
#include "runtime/opencl/status.h"

struct station;

/* A zeroed journal is empty. */
struct journal {
    struct journal_entry *entries;
    size_t count, capacity;
};

/* Retains the event, which may be NULL, if the station is timed. */
void journal_add(struct station *station, enum launch_command command, uint32_t index,
                 cl_event event);

/* Nanoseconds that the device spent on one pass, on average; 0 if it is not known. All commands
 * must have ended. */
double journal_pass_time(const struct journal *journal);
/* Likewise, on moving one parameter. */
double journal_transfer_time(const struct journal *journal, enum launch_command direction,
                             uint32_t index);

/* Empties the journal, telling the observer, if any, unless there was an error. All commands must
 * have ended. */
void journal_report(struct station *station, launch_observer *observe);

void journal_release(struct journal *journal);

#endif
