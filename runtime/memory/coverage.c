/* A small kernel scans the marks. It is built when a device first needs it, and then kept. */
#include "runtime/memory/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/memory/buffer_pool.h"
#include "support/vec.h"

enum { FEWEST_BLOCKS = 4, THREADS_PER_BLOCK = 4096 };

static const char source[] =
    "kernel void find_coverage(global const char *marks, long first, long end, long block_length,\n"
    "                          global char *coverage)\n"
    "{\n"
    "    long block = get_global_id(1);\n"
    "    first += block * block_length;\n"
    "    end = min(end, first + block_length);\n"
    "    int seen = 0;\n"
    "    for (long i = first + get_global_id(0); i < end; i += get_global_size(0))\n"
    "        seen |= 1 << marks[i];\n"
    "    if (seen & 1) coverage[2 * block] = 1;\n"
    "    if (seen & 2) coverage[2 * block + 1] = 1;\n"
    "}\n";

/* NULL after an error. */
static kernel_handle kernel_of(struct connection *connection)
{
    static struct mutex building = MUTEX_INITIALIZER;
    struct device *device = connection->device;
    if (connection->error || connection->coverage_kernel) {
        return connection->error ? NULL : connection->coverage_kernel;
    }
    mutex_lock(&building);
    if (!device->coverage_program) {
        connection_note(connection, bc2cl_program_build(&device->info, source, "-w",
                                                        &device->coverage_program));
    }
    const struct bc2cl_program *program = device->coverage_program;
    mutex_unlock(&building);
    if (program) {
        connection_note(connection, opencl_create_kernel(program, "find_coverage",
                                                         &connection->coverage_kernel));
    }
    return connection->coverage_kernel;
}

static void run_kernel(struct connection *connection, enum queue_role role, buffer_handle marks,
                       struct span places, buffer_handle result)
{
    const int64_t block_length = COVERAGE_BLOCK;
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {{sizeof(buffer_handle), &marks},
                     {sizeof(int64_t), &places.begin},
                     {sizeof(int64_t), &places.end},
                     {sizeof(int64_t), &block_length},
                     {sizeof(buffer_handle), &result}};
    kernel_handle kernel = kernel_of(connection);
    for (uint32_t i = 0; i < COUNT_OF(arguments); i++) {
        CONNECTION_TRY(connection,
                       opencl_set_argument(kernel, i, arguments[i].size, arguments[i].value));
    }
    const size_t threads[] = {THREADS_PER_BLOCK,
                              (size_t)divide_up(span_length(places), block_length)};
    event_handle event = NULL;
    struct command command = connection_next_command(connection, role, &event);
    if (CONNECTION_TRY(connection, opencl_run(command, kernel, 2, NULL, threads, NULL))) {
        connection_queued(connection, role, event);
    }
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
