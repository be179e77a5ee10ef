/* What one call needs in order to use a device: queues, memory for transfers, and a place for the
 * first error. Connections are pooled, and each belongs to one thread at a time.
 *
 * Once a connection has an error, every function that takes it only releases resources. A caller
 * can therefore write down the steps of a launch and check once at the end. */
#ifndef RUNTIME_MEMORY_CONNECTION_H
#define RUNTIME_MEMORY_CONNECTION_H

#include "runtime/memory/event_log.h"
#include "runtime/memory/packed_buffer.h"
#include "runtime/memory/staging.h"
#include "runtime/memory/zeroed_buffer.h"
#include "runtime/opencl/calls.h"

/* See own_kernels.h. */
enum own_kernel { OWN_FIND_COVERAGE, OWN_MARK_PATTERN, OWN_KERNELS };

struct connection {
    struct device *device;
    queue_handle plain_queues[QUEUE_ROLES], timed_queues[QUEUE_ROLES];
    struct packed_buffer copied, zero_copy;
    struct zeroed_buffer zeroed;
    struct staging staging;
    struct mapped_memory marks; /* see marks.h; it is kept for as long as the staging memory */
    kernel_handle own_kernels[OWN_KERNELS]; /* each NULL until it is needed */
    struct event_log event_log;
    struct connection *next; /* in the pool */

    /* Of the current call */
    const struct host_memory *host;
    bool timed; /* the queues record times, and the event log is kept */
    queue_handle *queues;
    struct packed_buffer *packed; /* `copied` or `zero_copy` */
    /* By queue, or NULL: its last command, and the command of another that its next waits for. */
    event_handle latest[QUEUE_ROLES], awaited[QUEUE_ROLES];
    bool has_run_kernel;
    int64_t page_locking_time;
    struct bc2cl_error *error;
    bool data_changed; /* an array on the host or a resident buffer may have been written */
};

/* ---- The pool, which is thread-safe ---- */

/* Opens the device if need be. */
struct bc2cl_error *connection_take(struct device *device, const struct host_memory *host,
                                    bool timed, struct connection **connection);
/* Readies a connection that was kept from an earlier call, with commands in its main queue. */
void connection_begin_call(struct connection *connection, const struct host_memory *host);
/* The connection's queues must be idle. Returns its error. */
struct bc2cl_error *connection_return(struct connection *connection);

/* ---- Errors ---- */

/* Keeps the error, which may be NULL, if it is the first. Returns whether there is still none. */
bool connection_note(struct connection *connection, struct bc2cl_error *error);

/* Notes the result of `call`, which is only evaluated if there is no error yet. */
#define CONNECTION_TRY(connection, call) \
    connection_note(connection, (connection)->error ? NULL : (call))

/* ---- Queues ---- */

/* No command may be in a queue. */
void connection_set_timed(struct connection *connection, bool timed);

/* Creates the queue at its first use. NULL after an error. */
queue_handle connection_queue(struct connection *connection, enum queue_role role);

/* These go around a command that keeps to the order among queues. The first says what it must wait
 * for. The second follows once it is in the queue, and takes over its event, which may be NULL. */
struct command connection_next_command(const struct connection *connection, enum queue_role role,
                                       event_handle *event);
void connection_queued(struct connection *connection, enum queue_role role, event_handle event);

/* Starts a transfer whose first byte on the host is at `bytes`. Returns its event, which lasts
 * until the queue's next command, or NULL if it was not queued. */
event_handle connection_move(struct connection *connection, enum queue_role role,
                             struct transfer transfer, char *bytes);

/* Gives these bytes of the buffer one value. It does not wait for other queues. */
void connection_fill(struct connection *connection, enum queue_role role, buffer_handle buffer,
                     struct span bytes, char value);

/* Makes the later commands of queue `then` wait for the commands that `first` has so far. */
void connection_order(struct connection *connection, enum queue_role first, enum queue_role then);

/* The event that the queue's next command would come after, for connection_await(); or NULL. */
event_handle connection_last_event(struct connection *connection, enum queue_role role);
/* Waits for the event, if there is one, releases it and clears the place. */
void connection_await(struct connection *connection, event_handle *event);

/* After a wait: notes an error if this command, or the last of a queue, was aborted. The event may
 * be NULL. */
void connection_check_command(struct connection *connection, event_handle event);
void connection_check_commands(struct connection *connection);

void connection_flush(struct connection *connection, enum queue_role role);
/* Waits for one queue, and for what its next command would come after, even after an error. */
void connection_finish_queue(struct connection *connection, enum queue_role role);
/* Waits for every queue, even after an error. */
void connection_finish(struct connection *connection);

/* ---- The host's arrays ---- */

/* As host_copy() does. */
void connection_copy(struct connection *connection, const struct transfer *transfer, char *image);

/* Waits if the host wants that. NULL after an error. */
char *connection_pin(struct connection *connection, void *handle);
void connection_unpin(struct connection *connection, void *handle, char *elements);

#endif
