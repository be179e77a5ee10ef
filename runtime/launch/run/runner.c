/* The order of a run: buffers and uploads, the passes, and then downloads. */
#include <stdlib.h>

#include "runtime/launch/run/run.h"
#include "runtime/opencl/driver.h"

struct runner {
    struct argument_buffer *buffers; /* for each parameter */
    uint32_t most_variants;
    kernel_handle kernels[]; /* by the variant's number; NULL until it has run */
};

struct runner *runner_create(const struct translation *translation, uint32_t most_variants)
{
    struct runner *runner = calloc(1, sizeof *runner + most_variants * sizeof(kernel_handle));
    struct argument_buffer *buffers = calloc(translation->parameter_count + 1, sizeof *buffers);
    if (!runner || !buffers) {
        free(runner);
        free(buffers);
        return NULL;
    }
    runner->buffers = buffers;
    runner->most_variants = most_variants;
    return runner;
}

void runner_destroy(struct runner *runner)
{
    if (!runner) {
        return;
    }
    for (uint32_t i = 0; i < runner->most_variants; i++) {
        opencl_release_kernel(runner->kernels[i]);
    }
    free(runner->buffers);
    free(runner);
}

static void load_run_and_unload(struct run *run)
{
    int64_t start = clock_now();
    if (run->plan->is_first_of_form) {
        driver_enter();
    }
    argument_buffers_load(run);
    passes_run(run);
    fault_buffer_close(run);
    argument_buffers_unload(run);
    run->measured.total_time = clock_now() - start;
    if (run->plan->is_first_of_form) {
        driver_leave();
    }
}

static kernel_handle kernel_of(struct runner *runner, const struct planned_variant *variant,
                               struct bc2cl_program *program, struct connection *connection)
{
    kernel_handle *kernel = &runner->kernels[variant->number];
    if (!*kernel) {
        CONNECTION_TRY(connection,
                       opencl_create_kernel(program, variant->code->kernel_name, kernel));
    }
    return *kernel;
}

struct run_report runner_run(struct runner *runner, const struct plan *plan,
                             const struct launch_survey *survey, struct bc2cl_program *program,
                             struct bc2cl_program *probe_program, struct connection *connection)
{
    struct run run = {.plan = plan,
                      .survey = survey,
                      .request = survey->request,
                      .connection = connection,
                      .program = program,
                      .probe_program = probe_program,
                      .kernel = kernel_of(runner, &plan->variant, program, connection),
                      .buffers = runner->buffers};
    if (plan->probe.code) {
        run.probe_kernel = kernel_of(runner, &plan->probe, probe_program, connection);
    }
    dispatch_take_scratch(&run);
    load_run_and_unload(&run);
    dispatch_return_scratch(&run);

    run.measured.page_locking_time = connection->page_locking_time;
    run.measured.is_complete = run.measured.passes == plan->passes && run_is_well(&run);
    return (struct run_report){run.measured, run.fault, run.exit_words, !run_is_well(&run)};
}

struct array_report runner_array_report(const struct runner *runner, uint32_t index)
{
    const struct argument_buffer *buffer = &runner->buffers[index];
    return (struct array_report){buffer->array.is_page_locked, buffer->streams, buffer->uploaded};
}
