/* The launches that a host has left queued on one device, and has not waited for.
 *
 * A backlog holds on to the connection that has their commands. The host passes it to each launch
 * with the same resident buffers, which then goes into the same queue, and so keeps its order. It
 * belongs to one thread at a time.
 *
 * A queued launch cannot fault, but its driver can fail. Whoever waits next gets that error, and
 * the resident buffers then hold results that are not defined. */
#ifndef RUNTIME_LAUNCH_RUN_BACKLOG_H
#define RUNTIME_LAUNCH_RUN_BACKLOG_H

#include "bc2cl/error.h"
#include "runtime/memory/host.h"

struct connection;
struct device;
struct plan;

/* ---- For the host ---- */

/* NULL without memory. */
struct backlog *backlog_create(void);
/* Must come before a resident buffer of a queued launch is fetched or destroyed. */
struct bc2cl_error *backlog_wait(struct backlog *backlog);
/* Waits too. */
void backlog_destroy(struct backlog *backlog);

/* ---- For a launch, in this order. Its backlog may be NULL ---- */

/* Takes the connection of the queued launches, or else one from the pool. */
struct bc2cl_error *backlog_connect(struct backlog *backlog, struct device *device,
                                    const struct host_memory *host, struct connection **connection);
/* Waits for the queued launches, unless the plan's commands may go behind them. The plan is NULL if
 * there is none. */
void backlog_make_way(struct backlog *backlog, const struct plan *plan);
/* Returns the launch's error, and sets `data_changed` if results may have been written or lost. */
struct bc2cl_error *backlog_disconnect(struct backlog *backlog, struct connection *connection,
                                       bool *data_changed);

#endif
