/* A small kernel does the looking. It is built when a device first needs it, and then kept. */
#include "runtime/launch/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/launch/depot.h"
#include "runtime/opencl/program.h"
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
static cl_kernel kernel_of(struct station *station)
{
    static struct mutex building = MUTEX_INITIALIZER;
    struct device *device = station->device;
    if (station->error || station->coverage_kernel) {
        return station->error ? NULL : station->coverage_kernel;
    }
    mutex_lock(&building);
    if (!device->coverage_program) {
        station_note(station,
                     bc2cl_program_build(&device->info, source, "-w", &device->coverage_program));
    }
    const struct bc2cl_program *program = device->coverage_program;
    mutex_unlock(&building);
    if (program) {
        cl_int status = CL_SUCCESS;
        station->coverage_kernel = opencl.clCreateKernel(program->handle, "find_coverage", &status);
        station_check(station, status, "clCreateKernel");
    }
    return station->coverage_kernel;
}

static void run_kernel(struct station *station, enum queue_role role, cl_mem marks,
                       struct span places, cl_mem result)
{
    const int64_t block_length = COVERAGE_BLOCK;
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {{sizeof(cl_mem), &marks},
                     {sizeof(cl_long), &places.begin},
                     {sizeof(cl_long), &places.end},
                     {sizeof(cl_long), &block_length},
                     {sizeof(cl_mem), &result}};
    cl_kernel kernel = kernel_of(station);
    for (cl_uint i = 0; i < COUNT_OF(arguments) && !station->error; i++) {
        station_check(station,
                      opencl.clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value),
                      "clSetKernelArg");
    }
    const size_t threads[] = {THREADS_PER_BLOCK,
                              (size_t)divide_up(span_length(places), block_length)};
    struct wait_list wait = station_wait_list(station, role);
    cl_event event = NULL;
    if (!station->error &&
        station_check(station,
                      opencl.clEnqueueNDRangeKernel(station->queues[role], kernel, 2, NULL, threads,
                                                    NULL, wait.count, wait.events, &event),
                      "clEnqueueNDRangeKernel")) {
        station_queued(station, role, event);
    }
}

struct coverage *coverage_find(struct station *station, enum queue_role role, cl_mem marks,
                               struct span places)
{
    int64_t count = divide_up(span_length(places), COVERAGE_BLOCK);
    int64_t size = count * (int64_t)sizeof(struct coverage);
    struct coverage *blocks = station->error ? NULL : malloc((size_t)size);
    if (!blocks) {
        station_note(station, error_out_of_memory());
        return NULL;
    }
    if (count < FEWEST_BLOCKS || station->device->info.shares_host_memory) {
        return memset(blocks, 1, (size_t)size);
    }
    cl_mem result = depot_take_buffer(station, size);
    station_fill(station, role, result, (struct span){0, size}, 0);
    run_kernel(station, role, marks, places, result);
    station_settle(station, role);
    if (!station->error) {
        station_check(station,
                      opencl.clEnqueueReadBuffer(station->queues[role], result, CL_TRUE, 0,
                                                 (size_t)size, blocks, 0, NULL, NULL),
                      "clEnqueueReadBuffer");
    }
    depot_return_buffer(station->device, result, size);
    if (station->error) {
        free(blocks);
        return NULL;
    }
    return blocks;
}
