/* Keeps idle connections of all devices in one list, with the one that was returned last in front.
 */
#include <stdlib.h>

#include "runtime/memory/buffer_pool.h"

/* For each device. Staging memory cannot be paged out, so few idle connections keep theirs. */
enum { MOST_IDLE_CONNECTIONS = 16, MOST_IDLE_RINGS = 2 };

static struct mutex mutex = MUTEX_INITIALIZER;
static struct connection *idle_connections;

static struct connection *take_idle(const struct device *device)
{
    mutex_lock(&mutex);
    struct connection **link = &idle_connections;
    while (*link && (*link)->device != device) {
        link = &(*link)->next;
    }
    struct connection *connection = *link;
    if (connection) {
        *link = connection->next;
    }
    mutex_unlock(&mutex);
    return connection;
}

void connection_begin_call(struct connection *connection, const struct host_memory *host)
{
    connection->host = host;
    connection->packed = &connection->copied;
    connection->page_locking_time = 0;
    connection->data_changed = connection->has_run_kernel = false;
}

struct bc2cl_error *connection_take(struct device *device, const struct host_memory *host,
                                    bool timed, struct connection **connection)
{
    struct connection *taken = take_idle(device);
    struct bc2cl_error *error = taken ? NULL : device_open(device);
    if (error) {
        return error;
    }
    *connection = taken = taken ? taken : calloc(1, sizeof *taken);
    if (!taken) {
        return error_out_of_memory();
    }
    taken->device = device;
    connection_begin_call(taken, host);
    connection_set_timed(taken, timed);
    return NULL;
}

/* Returns false if the pool has enough. */
static bool keep_idle(struct connection *connection)
{
    int count = 0;
    int rings = 0;
    mutex_lock(&mutex);
    for (const struct connection *idle = idle_connections; idle; idle = idle->next) {
        if (idle->device == connection->device) {
            count++;
            rings += idle->staging.memory.size > 0;
        }
    }
    bool keep = count < MOST_IDLE_CONNECTIONS;
    if (keep) {
        if (rings >= MOST_IDLE_RINGS) {
            staging_release(connection);
        }
        connection->next = idle_connections;
        idle_connections = connection;
    }
    mutex_unlock(&mutex);
    return keep;
}

static void destroy(struct connection *connection)
{
    packed_buffer_release(&connection->copied);
    packed_buffer_release(&connection->zero_copy);
    zeroed_buffer_release(&connection->zeroed);
    staging_release(connection);
    for (int i = 0; i < OWN_KERNELS; i++) {
        opencl_release_kernel(connection->own_kernels[i]);
    }
    event_log_release(&connection->event_log);
    for (int role = 0; role < QUEUE_ROLES; role++) {
        opencl_release_queue(connection->plain_queues[role]);
        opencl_release_queue(connection->timed_queues[role]);
    }
    free(connection);
}

struct bc2cl_error *connection_return(struct connection *connection)
{
    for (enum queue_role role = 0; role < QUEUE_ROLES; role++) {
        connection_queued(connection, role, NULL); /* which releases the queue's events */
    }
    struct bc2cl_error *error = connection->error;
    connection->error = NULL;
    /* The objects of a driver that has failed may be broken, and it may have run out of memory. */
    bool has_driver_failed = error && error->opencl_status != 0;
    if (has_driver_failed) {
        buffer_pool_trim(connection->device, 0);
    }
    if (has_driver_failed || !keep_idle(connection)) {
        destroy(connection);
    }
    return error;
}
