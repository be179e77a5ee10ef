/* The commands of one call, kept so that a profiler can be told their times. */
#ifndef RUNTIME_MEMORY_EVENT_LOG_H
#define RUNTIME_MEMORY_EVENT_LOG_H

#include "runtime/memory/host.h"
#include "runtime/opencl/handles.h"

struct connection;

/* A zeroed log is empty. */
struct event_log {
    struct event_log_entry *entries;
    size_t count, capacity;
};

/* Retains the event, which may be NULL, if the connection is timed. */
void event_log_add(struct connection *connection, enum launch_command command, uint32_t index,
                   event_handle event);

/* Nanoseconds that the device spent on one pass, on average; 0 if it is not known. All commands
 * must have ended. */
double event_log_pass_time(const struct event_log *log);
/* Likewise, on moving one parameter. */
double event_log_transfer_time(const struct event_log *log, enum launch_command direction,
                               uint32_t index);

/* Empties the log, telling the observer, if any, unless there was an error. All commands must
 * have ended. */
void event_log_report(struct connection *connection, launch_observer *observe);

void event_log_release(struct event_log *log);

#endif
