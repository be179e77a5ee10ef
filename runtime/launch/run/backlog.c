/* A backlog is bounded in launches, in their expected time, and in the memory of their packed
 * arrays. When it is full the host waits for all of it, which idles the device for only as long as
 * one launch takes to start. */
#include "runtime/launch/run/backlog.h"

#include <stdlib.h>

#include "runtime/launch/run/run.h"

enum { MOST_QUEUED_LAUNCHES = 512 };

/* A launch that waits counts the time of those ahead of it as its own, so that must be little. */
#define LONGEST_BACKLOG_TO_FOLLOW (100 * MICROSECOND)

/* A flush adds a fifth to the cost of a launch on NVIDIA's driver, so short ones share one. */
#define MOST_UNFLUSHED_TIME (100 * MICROSECOND)

struct backlog {
    struct connection *connection; /* NULL while nothing is queued and no launch is under way */
    int64_t time;                  /* that the launches are expected to take */
    int64_t flushed_time;          /* what that was at the last flush */
    bool has_grown;                /* the launch under way has been queued */
    int count;
    struct queued_launch {
        struct turn turn;
        event_handle event; /* of its last command, if that has one */
    } launches[MOST_QUEUED_LAUNCHES];
};

struct backlog *backlog_create(void)
{
    struct backlog *backlog = malloc(sizeof *backlog);
    if (backlog) {
        backlog->connection = NULL;
        backlog->time = backlog->flushed_time = backlog->count = 0;
    }
    return backlog;
}

void backlog_destroy(struct backlog *backlog)
{
    bc2cl_error_destroy(backlog_wait(backlog));
    free(backlog);
}

/* Forgets the launches, whose commands have ended. Any error so far may be theirs. */
static void clear(struct backlog *backlog)
{
    struct connection *connection = backlog->connection;
    for (int i = 0; i < backlog->count; i++) {
        turn_end(&backlog->launches[i].turn);
        connection_check_command(connection, backlog->launches[i].event);
        opencl_release_event(backlog->launches[i].event);
    }
    connection->data_changed |= connection->error && backlog->count > 0;
    packed_buffer_rewind(&connection->copied);
    backlog->time = backlog->flushed_time = backlog->count = 0;
}

struct bc2cl_error *backlog_wait(struct backlog *backlog)
{
    struct connection *connection = backlog->connection;
    if (!connection) {
        return NULL;
    }
    connection_finish(connection);
    clear(backlog);
    backlog->connection = NULL;
    return connection_return(connection);
}

/* ---- A launch ---- */

struct bc2cl_error *backlog_connect(struct backlog *backlog, struct device *device,
                                    const struct host_memory *host, struct connection **connection)
{
    if (!backlog) {
        return connection_take(device, host, false, connection);
    }
    backlog->has_grown = false;
    struct bc2cl_error *error = NULL;
    if (backlog->connection) {
        connection_begin_call(backlog->connection, host);
    } else {
        error = connection_take(device, host, false, &backlog->connection);
    }
    *connection = backlog->connection;
    return error;
}

static bool has_room_for(const struct backlog *backlog, const struct plan *plan)
{
    if (plan->queueing == QUEUEING_ALONE || !packed_buffer_has_room(&backlog->connection->copied)) {
        return false;
    }
    return plan->queueing == QUEUEING_BEHIND
               ? backlog->time <= LONGEST_BACKLOG_TO_FOLLOW
               : backlog->count < MOST_QUEUED_LAUNCHES &&
                     backlog->time + plan->expected_time <= LONGEST_BACKLOG;
}

void backlog_make_way(struct backlog *backlog, const struct plan *plan)
{
    if (backlog && backlog->count > 0 && !(plan && has_room_for(backlog, plan))) {
        connection_finish(backlog->connection);
        clear(backlog);
    }
}

void backlog_queue_pass(struct run *run)
{
    struct backlog *backlog = run->request->backlog;
    struct connection *connection = run->connection;
    struct queued_launch *launch = &backlog->launches[backlog->count];
    turn_begin(&launch->turn, run, true);
    dispatch_slice(run, run->plan->first_pass, run->plan->grid.layers);
    int64_t time = backlog->time + run->plan->expected_time;
    bool others_may_wait = launch->turn.is_listed;
    if (time - backlog->flushed_time > MOST_UNFLUSHED_TIME || others_may_wait) {
        connection_flush(connection, QUEUE_MAIN);
        backlog->flushed_time = time;
    }
    if (connection->error) {
        connection_finish(connection);
        turn_end(&launch->turn);
        return;
    }
    launch->event = connection->latest[QUEUE_MAIN];
    connection->latest[QUEUE_MAIN] = NULL;
    turn_end_with(&launch->turn, launch->event);
    packed_buffer_advance(&connection->copied, run->packed_results.end);
    backlog->time = time;
    backlog->count++;
    backlog->has_grown = true;
}

struct bc2cl_error *backlog_disconnect(struct backlog *backlog, struct connection *connection,
                                       bool *data_changed)
{
    if (backlog && backlog->has_grown && !connection->error) {
        *data_changed = true;
        return NULL;
    }
    if (backlog) {
        /* Without an error, the launch has waited for its own commands, which came last. */
        if (connection->error) {
            connection_finish(connection);
        }
        clear(backlog);
        backlog->connection = NULL;
    }
    *data_changed |= connection->data_changed;
    return connection_return(connection);
}
