/* The corners of corners.h are made into one kernel, and those with doubles into a second. A
 * kernel's verdict is the set of corners that it got wrong, and is cached as a program is. A kernel
 * that could not be run has none, since the cause may pass. */
#include "runtime/opencl/trial.h"

#include <inttypes.h>

#include "runtime/opencl/calls.h"
#include "runtime/opencl/corners.h"
#include "runtime/opencl/driver.h"

enum { LARGEST_GROUP = 64 };

static bool is_in_kernel(const struct corner *corner, bool has_doubles)
{
    return (corner->remedy == WORKAROUND_AVOID_DOUBLE) == has_doubles;
}

/* The buffer starts as zeros. It has a row for each corner, and then the counter. */
static const char *source_of(struct arena *arena, bool has_doubles)
{
    struct text source = {.arena = arena};
    text_printf(&source,
                "%s#pragma OPENCL FP_CONTRACT OFF\n"
                "#define I(bits) ((int)(bits) ^ (int)zero)\n"
                "#define L(bits) ((long)(bits) ^ zero)\n"
                "#define F(bits) as_float(I(bits))\n"
                "#define D(bits) as_double(L(bits))\n"
                "kernel void trial(global ulong *results)\n"
                "{\n"
                "    local int shared[%d];\n"
                "    int id = get_local_id(0), size = get_local_size(0);\n"
                "    global int *counter = (global int *)(results + %zu * size);\n"
                "    long zero = results[id];\n",
                has_doubles ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "", LARGEST_GROUP,
                corner_count);
    for (size_t i = 0; i < corner_count; i++) {
        const struct corner *corner = &corners[i];
        if (is_in_kernel(corner, has_doubles)) {
            text_printf(&source,
                        "    { ulong r = 0; %s results[%zu * size + id] = r; } // %" PRIx64 "\n",
                        corner->code, i, corner->expected);
        }
    }
    text_append(&source, "}\n");
    return text_string(&source);
}

/* ---- One kernel ---- */

struct attempt {
    struct device *device;
    const char *source, *options;
    size_t group_size;
    uint64_t *results;
};

static struct bc2cl_error *launch(const struct attempt *attempt, kernel_handle kernel)
{
    int64_t size = (int64_t)((corner_count * attempt->group_size + 1) * sizeof(uint64_t));
    struct command command = {.blocks = true};
    buffer_handle buffer = NULL;
    struct bc2cl_error *error = opencl_create_queue(attempt->device, false, &command.queue);
    error = error ? error : opencl_create_buffer(attempt->device, BUFFER_ON_DEVICE, size, &buffer);
    error = error ? error : opencl_write(command, buffer, 0, size, attempt->results);
    error = error ? error : opencl_set_argument(kernel, 0, sizeof(buffer_handle), &buffer);
    error = error
                ? error
                : opencl_run(command, kernel, 1, NULL, &attempt->group_size, &attempt->group_size);
    error = error ? error : opencl_read(command, buffer, 0, size, attempt->results);
    opencl_release_buffer(buffer);
    opencl_release_queue(command.queue);
    return error;
}

static struct bc2cl_error *build_and_launch(struct attempt *attempt)
{
    struct bc2cl_program *program = NULL;
    kernel_handle kernel = NULL;
    struct kernel_limits limits = {0};
    struct bc2cl_error *error =
        bc2cl_program_build(&attempt->device->info, attempt->source, attempt->options, &program);
    error = error ? error : opencl_read_kernel_limits(program, "trial", &limits);
    error = error ? error : opencl_create_kernel(program, "trial", &kernel);
    error = error ? error : program_prepare_launch(program, 0);
    attempt->group_size =
        limits.max_group_size < LARGEST_GROUP ? limits.max_group_size : LARGEST_GROUP;
    driver_enter(); /* a driver may compile in a first launch */
    error = error ? error : launch(attempt, kernel);
    driver_leave();
    opencl_release_kernel(kernel);
    bc2cl_program_destroy(program);
    return error;
}

static uint64_t find_failures(const struct attempt *attempt, bool has_doubles)
{
    uint64_t failures = 0;
    for (size_t i = 0; i < corner_count * attempt->group_size; i++) {
        size_t number = i / attempt->group_size;
        if (is_in_kernel(&corners[number], has_doubles) &&
            attempt->results[i] != corners[number].expected) {
            failures |= UINT64_C(1) << number;
        }
    }
    return failures;
}

/* Adds a bit to `failures` for each corner that is wrong. Returns NULL, or why it did not run. */
static const char *try_kernel(struct arena *arena, struct device *device, bool has_doubles,
                              uint64_t *failures)
{
    struct attempt attempt = {device, source_of(arena, has_doubles),
                              text_format(arena, "-w %s", device_exact_options(device)),
                              .results = NULL};
    struct cache_key key = program_key(&device->info, attempt.source,
                                       text_format(arena, "the verdict of %s", attempt.options));
    uint64_t verdict = 0;
    if (!cache_load_exactly(key, &verdict, sizeof verdict)) {
        attempt.results = ARENA_ARRAY(arena, uint64_t, corner_count * LARGEST_GROUP + 1);
        struct bc2cl_error *error = build_and_launch(&attempt);
        if (error) {
            const char *message = text_format(arena, "%s", error->message);
            bc2cl_error_destroy(error);
            return message;
        }
        verdict = find_failures(&attempt, has_doubles);
        cache_store(key, (const unsigned char *)&verdict, sizeof verdict);
    }
    *failures |= verdict;
    return NULL;
}

/* ---- The verdict ---- */

/* Of the corners that failed and have one of these remedies, or none if that is 0; "" for none. */
static const char *list_subjects(struct arena *arena, uint64_t failures, workaround_set remedies)
{
    struct text list = {.arena = arena};
    for (size_t i = 0; i < corner_count; i++) {
        if (failures >> i & 1 && (remedies ? corners[i].remedy & remedies : !corners[i].remedy)) {
            text_printf(&list, "%s%s", list.length ? "; " : "", corners[i].subject);
        }
    }
    return text_string(&list);
}

static const char *describe_remedies(struct arena *arena, uint64_t failures,
                                     const char *double_problem)
{
    const char *remedied = list_subjects(arena, failures, ~(workaround_set)WORKAROUND_AVOID_DOUBLE);
    const char *of_doubles = list_subjects(arena, failures, WORKAROUND_AVOID_DOUBLE);
    struct text out = {.arena = arena};
    text_append(&out, "passed");
    if (*remedied) {
        text_printf(&out, ", with work-arounds for what it gets wrong (%s)", remedied);
    }
    if (double_problem) {
        text_printf(&out, ", without double, whose test does not run (%s)", double_problem);
    } else if (*of_doubles) {
        text_printf(&out, ", without double, which it gets wrong (%s)", of_doubles);
    }
    return text_string(&out);
}

bool trial_run(struct arena *arena, struct device *device)
{
    uint64_t failures = 0;
    const char *problem = try_kernel(arena, device, false, &failures);
    const char *fatal = list_subjects(arena, failures, 0);
    if (problem || *fatal) {
        device->info.trial =
            problem ? text_format(arena, "failed, since it does not run: %s", problem)
                    : text_format(arena, "failed, since it gets these wrong: %s", fatal);
        return false;
    }
    problem = device->info.has_double ? try_kernel(arena, device, true, &failures) : NULL;
    workaround_set remedies = problem ? WORKAROUND_AVOID_DOUBLE : 0;
    for (size_t i = 0; i < corner_count; i++) {
        remedies |= failures >> i & 1 ? corners[i].remedy : 0;
    }
    device->workarounds |= remedies;
    device->info.has_double &= !(remedies & WORKAROUND_AVOID_DOUBLE);
    device->info.has_exact_float &= !(remedies & WORKAROUNDS_FOR_EXACT_FLOATS);
    device->info.trial = describe_remedies(arena, failures, problem);
    return true;
}
