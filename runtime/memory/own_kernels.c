#include "runtime/memory/own_kernels.h"

static const char *const names[OWN_KERNELS] = {
    [OWN_FIND_COVERAGE] = "find_coverage", [OWN_MARK_PATTERN] = "mark_pattern"};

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
    "}\n"
    "\n"
    "kernel void mark_pattern(global char *marks, long8 pattern)\n"
    "{\n"
    "    long4 strides = pattern.lo, counts = pattern.hi;\n"
    "    long total = counts.x * counts.y * counts.z;\n"
    "    for (long i = get_global_id(0); i < total; i += get_global_size(0)) {\n"
    "        long row = i / counts.x;\n"
    "        marks[strides.w + i % counts.x * strides.x + row % counts.y * strides.y +\n"
    "              row / counts.y * strides.z] = 1;\n"
    "    }\n"
    "}\n";

/* NULL after an error. */
static kernel_handle kernel_of(struct connection *connection, enum own_kernel which)
{
    static struct mutex building = MUTEX_INITIALIZER;
    struct device *device = connection->device;
    kernel_handle *kernel = &connection->own_kernels[which];
    if (connection->error || *kernel) {
        return connection->error ? NULL : *kernel;
    }
    mutex_lock(&building);
    if (!device->own_program) {
        connection_note(connection,
                        bc2cl_program_build(&device->info, source, "-w", &device->own_program));
    }
    const struct bc2cl_program *program = device->own_program;
    mutex_unlock(&building);
    if (program) {
        connection_note(connection, opencl_create_kernel(program, names[which], kernel));
    }
    return *kernel;
}

void own_kernel_run(struct connection *connection, enum queue_role role, enum own_kernel which,
                    const struct own_argument *arguments, const size_t threads[2])
{
    kernel_handle kernel = kernel_of(connection, which);
    for (uint32_t i = 0; arguments[i].value; i++) {
        CONNECTION_TRY(connection,
                       opencl_set_argument(kernel, i, arguments[i].size, arguments[i].value));
    }
    event_handle event = NULL;
    struct command command = connection_next_command(connection, role, &event);
    if (CONNECTION_TRY(connection, opencl_run(command, kernel, 2, NULL, threads, NULL))) {
        connection_queued(connection, role, event);
    }
}
