/* The buffer in which a kernel reports faults and side exits: the fault record and, if the plan has
 * room for them, the counts and marks of codegen/types/exit.h. Only the record is read as a rule.
 */
#include <stdlib.h>
#include <string.h>

#include "runtime/launch/run/run.h"

#define RECORD_SIZE ((int64_t)sizeof(struct fault_record))

void fault_buffer_open(struct run *run, buffer_handle part, char *image)
{
    const struct plan *plan = run->plan;
    struct connection *connection = run->connection;
    int64_t marks = exit_marks_word(&plan->translation->exits) * (int64_t)sizeof(uint32_t);
    if (plan->is_record_packed) {
        run->fault_buffer = part;
        memset(image, 0, (size_t)plan->record_size);
        if (plan->skips_items) {
            memcpy(image + marks, run->request->skipped, (size_t)(plan->record_size - marks));
        }
        return;
    }
    run->fault_buffer = zeroed_buffer_open(connection, plan->record_size);
    if (plan->skips_items) {
        struct command command = {connection->queues[QUEUE_MAIN], .blocks = true};
        CONNECTION_TRY(connection, opencl_write(command, run->fault_buffer, marks,
                                                plan->record_size - marks, run->request->skipped));
    }
}

/* ---- The record ---- */

static char *record_image(const struct run *run)
{
    return packed_buffer_image(run->connection->packed) + run->record_offset;
}

static bool read_record(struct run *run, struct command command)
{
    return CONNECTION_TRY(run->connection, opencl_read(command, run->fault_buffer, 0, RECORD_SIZE,
                                                       record_image(run)));
}

void fault_buffer_request(struct run *run)
{
    if (run->fault_buffer && !run->plan->is_record_packed) {
        read_record(run, (struct command){.queue = run->connection->queues[QUEUE_MAIN]});
    }
}

event_handle fault_buffer_peek(struct run *run)
{
    struct connection *connection = run->connection;
    event_handle event = NULL;
    if (!connection_queue(connection, QUEUE_DOWN) ||
        !read_record(run, connection_next_command(connection, QUEUE_DOWN, &event))) {
        return NULL;
    }
    connection_queued(connection, QUEUE_DOWN, event);
    connection_flush(connection, QUEUE_DOWN);
    return connection_last_event(connection, QUEUE_DOWN);
}

void fault_buffer_receive(struct run *run)
{
    if (run->fault_buffer && !run->connection->error) {
        memcpy(&run->fault, record_image(run), sizeof run->fault);
    }
}

/* ---- Counts and marks ---- */

static void read_exits(struct run *run)
{
    const struct plan *plan = run->plan;
    struct connection *connection = run->connection;
    if (plan->exit_policy == EXITS_IMPOSSIBLE) {
        connection_note(connection, error_create(BC2CL_ERROR_DRIVER,
                                                 "a work-item of %s took a side exit that had been "
                                                 "proved to be out of its reach",
                                                 plan->translation->name));
        return;
    }
    int64_t size = plan->record_size - RECORD_SIZE;
    run->exit_words = malloc((size_t)size);
    if (!run->exit_words) {
        connection_note(connection, error_out_of_memory());
        return;
    }
    if (plan->is_zero_copy) {
        memcpy(run->exit_words, record_image(run) + RECORD_SIZE, (size_t)size);
    } else {
        struct command command = {connection->queues[QUEUE_MAIN], .blocks = true};
        connection_note(connection, opencl_read(command, run->fault_buffer, RECORD_SIZE, size,
                                                run->exit_words));
    }
    for (uint32_t i = 0; i < plan->translation->exits.count && !connection->error; i++) {
        run->measured.exited_items += run->exit_words[i];
    }
    /* A count wraps around in a range of 2^32 items or more. */
    run->measured.exited_items = greatest(run->measured.exited_items, 1);
}

void fault_buffer_close(struct run *run)
{
    if (run->fault.exit_passes != 0 && !run->connection->error) {
        read_exits(run);
    }
    if (run->plan->is_record_packed) {
        return;
    }
    if (run->connection->error) {
        connection_finish(run->connection);
    }
    zeroed_buffer_close(run->connection, run->plan->skips_items || !run_is_well(run));
}
