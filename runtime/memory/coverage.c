/* A small kernel scans the marks. */
#include "runtime/memory/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/memory/buffer_pool.h"
#include "runtime/memory/own_kernels.h"

enum { FEWEST_BLOCKS = 4, THREADS_PER_BLOCK = 4096 };

static void run_kernel(struct connection *connection, enum queue_role role, buffer_handle marks,
                       struct span places, buffer_handle result)
{
    const int64_t block_length = COVERAGE_BLOCK;
    const struct own_argument arguments[] = {
        {sizeof(buffer_handle), &marks},  {sizeof(int64_t), &places.begin},
        {sizeof(int64_t), &places.end},   {sizeof(int64_t), &block_length},
        {sizeof(buffer_handle), &result}, {0}};
    const size_t threads[] = {THREADS_PER_BLOCK,
                              (size_t)divide_up(span_length(places), block_length)};
    own_kernel_run(connection, role, OWN_FIND_COVERAGE, arguments, threads);
}

struct coverage *coverage_find(struct connection *connection, enum queue_role role,
                               buffer_handle marks, struct span places)
{
    int64_t count = divide_up(span_length(places), COVERAGE_BLOCK);
    int64_t size = count * (int64_t)sizeof(struct coverage);
    struct coverage *blocks = connection->error ? NULL : malloc((size_t)size);
    if (!blocks) {
        connection_note(connection, error_out_of_memory());
        return NULL;
    }
    if (count < FEWEST_BLOCKS || connection->device->info.shares_host_memory) {
        return memset(blocks, 1, (size_t)size);
    }
    buffer_handle result = buffer_pool_take(connection, size);
    connection_fill(connection, role, result, (struct span){0, size}, 0);
    run_kernel(connection, role, marks, places, result);
    connection_finish_queue(connection, role);
    struct command command = {connection->queues[role], .blocks = true};
    CONNECTION_TRY(connection, opencl_read(command, result, 0, size, blocks));
    buffer_pool_return(connection->device, result, size);
    if (connection->error) {
        free(blocks);
        return NULL;
    }
    return blocks;
}
