/* The launcher's entry points. A launch borrows a job from the launcher and a station from the
 * depot, so that a repeated one makes neither anew. */
#include "runtime/launch/launcher.h"

#include <inttypes.h>
#include <stdlib.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"
#include "support/vec.h"

enum { MOST_EXPLANATIONS = 16 };

struct launcher {
    struct repertoire repertoire;
    struct launcher_options options;
    struct tuner *tuner; /* or NULL */
    struct bc2cl_error *warning;
    _Atomic(struct build *) last_build;
    struct mutex mutex;
    struct mutex running; /* see run_planned() */
    struct job *idle_jobs;
    uint64_t explained[MOST_EXPLANATIONS];
    int explained_count;
};

/* ---- Jobs ---- */

static void job_destroy(struct job *job)
{
    for (size_t i = 0; i < COUNT_OF(job->kernels); i++) {
        if (job->kernels[i]) {
            opencl.clReleaseKernel(job->kernels[i]);
        }
    }
    if (job->survey) {
        survey_destroy(job->survey);
    }
    if (job->slice_survey) {
        survey_destroy(job->slice_survey);
    }
    free(job->numbers);
    free(job->cargo);
    free(job->marked);
    free(job);
}

static struct job *job_create(struct launcher *launcher)
{
    struct job *job = calloc(1, sizeof *job);
    if (!job) {
        return NULL;
    }
    const struct translation *translation = launcher->repertoire.translation;
    job->repertoire = &launcher->repertoire;
    job->tuner = launcher->tuner;
    job->keeps_page_locks = launcher->options.keeps_page_locks;
    job->allows_zero_copy = launcher->options.allows_zero_copy;
    job->memory_limit = launcher->options.memory_limit;
    job->translation = translation;
    job->survey = survey_create(translation);
    job->slice_survey = survey_create(translation);
    job->numbers = calloc(translation->parameter_count + 1, sizeof *job->numbers);
    job->cargo = calloc(translation->parameter_count + 1, sizeof *job->cargo);
    job->marked = calloc(translation->parameter_count + 1, sizeof *job->marked);
    if (!job->survey || !job->slice_survey || !job->numbers || !job->cargo || !job->marked) {
        job_destroy(job);
        return NULL;
    }
    return job;
}

/* NULL without memory. */
static struct job *take_job(struct launcher *launcher)
{
    mutex_lock(&launcher->mutex);
    struct job *job = launcher->idle_jobs;
    if (job) {
        launcher->idle_jobs = job->next;
    }
    mutex_unlock(&launcher->mutex);
    return job ? job : job_create(launcher);
}

static void return_job(struct launcher *launcher, struct job *job)
{
    mutex_lock(&launcher->mutex);
    job->next = launcher->idle_jobs;
    launcher->idle_jobs = job;
    mutex_unlock(&launcher->mutex);
}

/* ---- The launcher ---- */

static struct bc2cl_error *inexactness(const struct device *device)
{
    if (device->info.has_exact_float) {
        return NULL;
    }
    return error_create(
        BC2CL_ERROR_DRIVER, "%s %s, so float results may differ from the JVM's", device->info.name,
        device->float_config & CL_FP_DENORM ? "does not round division and square roots correctly"
                                            : "flushes subnormal numbers to zero");
}

struct launcher_options launcher_defaults(const struct bc2cl_device *device)
{
    bool is_discrete = !device->shares_host_memory;
    return (struct launcher_options){
        .checks = true,
        .tunes = true,
        .uses_lanes = device->type == BC2CL_DEVICE_CPU,
        .keeps_page_locks = is_discrete && device_needs(device, WORKAROUND_REGISTER_HOST_ARRAYS),
        .allows_zero_copy =
            is_discrete && device_needs(device, WORKAROUND_READ_SMALL_ARRAYS_FROM_HOST)};
}

struct launcher *launcher_create(const struct translation *translation,
                                 const struct bc2cl_device *device, struct launcher_options options)
{
    struct launcher *launcher = calloc(1, sizeof *launcher);
    if (!launcher) {
        return NULL;
    }
    /* On a CPU, a zero divisor raises a signal that would end the process. */
    enum check_level unchecked = device->type == BC2CL_DEVICE_CPU ? CHECK_DIVISORS : CHECK_NOTHING;
    int64_t largest_group = translation->uses_group ? (int64_t)device->max_work_group_size : 1;
    repertoire_init(&launcher->repertoire, translation, device_of(device),
                    options.checks ? CHECK_ALL : unchecked,
                    choose_private_limit(device, largest_group));
    /* A variant that is forced alone is one of a GPU's. */
    if (options.uses_lanes &&
        (options.test_hooks.forced_variant == 0 || options.test_hooks.forced_lanes > 0)) {
        repertoire_use_lanes(&launcher->repertoire, options.test_hooks.forced_lanes);
        /* Otherwise a CPU driver would compile again for each group shape that is tried. */
        options.tunes &= launcher->repertoire.lanes > 0 && options.test_hooks.forced_lanes == 0;
    }
    launcher->warning = translation->fast_math ? NULL : inexactness(device_of(device));
    mutex_init(&launcher->mutex);
    mutex_init(&launcher->running);
    launcher->options = options;
    if (options.memory_limit <= 0 || (uint64_t)options.memory_limit > device->global_memory_size) {
        launcher->options.memory_limit = (int64_t)device->global_memory_size;
    }
    if (options.tunes || options.test_hooks.forced_variant > 0) {
        launcher->tuner = tuner_create(&launcher->repertoire, options.test_hooks.forced_variant);
        if (!launcher->tuner) {
            launcher_destroy(launcher);
            return NULL;
        }
    }
    return launcher;
}

void launcher_destroy(struct launcher *launcher)
{
    if (!launcher) {
        return;
    }
    while (launcher->idle_jobs) {
        struct job *job = launcher->idle_jobs;
        launcher->idle_jobs = job->next;
        job_destroy(job);
    }
    tuner_destroy(launcher->tuner);
    repertoire_release(&launcher->repertoire);
    bc2cl_error_destroy(launcher->warning);
    mutex_destroy(&launcher->mutex);
    mutex_destroy(&launcher->running);
    free(launcher);
}

const char *launcher_warning(const struct launcher *launcher)
{
    return launcher->warning ? launcher->warning->message : NULL;
}

/* ---- Running ---- */

static bool is_empty(const struct launch_request *request)
{
    for (uint32_t i = 0; i < request->range.dimensions; i++) {
        if (request->range.global_size[i] == 0) {
            return true;
        }
    }
    return request->passes <= 0;
}

static struct bc2cl_error *check_range(const struct launch_request *request, bool uses_group)
{
    const struct launch_range *range = &request->range;
    if (range->dimensions < 1 || range->dimensions > 3) {
        return error_create(BC2CL_ERROR_ARGUMENT, "a range has 1 to 3 dimensions, not %" PRIu32,
                            range->dimensions);
    }
    for (uint32_t i = 0; i < range->dimensions; i++) {
        int32_t global = range->global_size[i];
        int32_t local = range->local_size[i];
        if (global < 0) {
            return error_create(BC2CL_ERROR_ARGUMENT,
                                "the global size in dimension %" PRIu32 " is negative: %" PRId32, i,
                                global);
        }
        if (uses_group && !is_empty(request) && (local < 1 || global % local != 0)) {
            return error_create(BC2CL_ERROR_ARGUMENT,
                                "the kernel uses its work-group, so the local size in dimension "
                                "%" PRIu32 " must be a positive divisor of %" PRId32
                                ", which %" PRId32 " is not",
                                i, global, local);
        }
    }
    return NULL;
}

static bool is_unexplained(struct launcher *launcher, const struct job *job)
{
    uint64_t signature = explain_signature(job);
    mutex_lock(&launcher->mutex);
    bool is_new = launcher->explained_count < MOST_EXPLANATIONS;
    for (int i = 0; i < launcher->explained_count; i++) {
        is_new &= launcher->explained[i] != signature;
    }
    if (is_new) {
        launcher->explained[launcher->explained_count++] = signature;
    }
    mutex_unlock(&launcher->mutex);
    return is_new;
}

/* PoCL 3.1 can abort if one kernel runs in two grids at once that have the same local size, as all
 * with lanes do. Each keeps every core busy, so little is lost if they take turns. */
static void run_planned(struct launcher *launcher, struct job *job)
{
    bool takes_turns =
        job_has_lanes(job) && device_needs(job_device(job), WORKAROUND_SERIALISE_LANE_LAUNCHES);
    if (takes_turns) {
        mutex_lock(&launcher->running);
    }
    dispatch_open(job);
    schedule_run(job);
    dispatch_close(job);
    if (takes_turns) {
        mutex_unlock(&launcher->running);
    }
}

static void run_job(struct launcher *launcher, struct job *job, struct launch_result *result)
{
    job->fault = (struct fault_record){0};
    job->choice = (struct choice){0};
    job->timing = (struct timing){0};
    job->is_stopped = false;
    plan_launch(job);
    if (!job->station->error) {
        launcher->last_build = job->choice.build;
        run_planned(launcher, job);
    }
    /* On a CPU, the time of a cold launch may be that of the driver's compiler. */
    if (job->tuner && job_is_well(job) && !(job->is_cold && job_has_lanes(job))) {
        job->timing.kernel_time = job->advice.trial ? journal_pass_time(&job->station->journal) : 0;
        tuner_review(job->tuner, &job->advice, &job->timing);
    }
    if (launcher->options.explains && !job->station->error && job->advice.trial == 0 &&
        is_unexplained(launcher, job)) {
        result->explanation = explain_job(job);
    }
    journal_report(job->station, job->request->observe);

    result->fault = job->fault;
    result->data_changed = job->station->data_changed;
    if (job->choice.is_new) {
        result->new_source = job->choice.build->variant->source;
        result->generate_time = job->choice.build->generate_time;
        result->build_time = job->choice.build->build_time;
    }
}

static struct bc2cl_error *run(struct launcher *launcher, const struct launch_request *request,
                               struct launch_result *result)
{
    struct job *job = take_job(launcher);
    if (!job) {
        return error_out_of_memory();
    }
    job->request = request;
    bool timed = request->observe || launcher->options.explains;
    struct bc2cl_error *error =
        depot_take_station(launcher->repertoire.device, &request->host, timed, &job->station);
    if (!error) {
        run_job(launcher, job, result);
        error = depot_return_station(job->station);
    }
    return_job(launcher, job);
    return error;
}

static enum launch_outcome outcome_of(const struct launch_result *result)
{
    if (!result->error) {
        return result->fault.passes != 0 ? LAUNCH_FAULTED : LAUNCH_DONE;
    }
    enum bc2cl_error_code code = result->error->code;
    return code == BC2CL_ERROR_ARGUMENT || code == BC2CL_ERROR_MEMORY ? LAUNCH_UNFIT_INPUT
                                                                      : LAUNCH_DEVICE_FAILED;
}

void launcher_run(struct launcher *launcher, const struct launch_request *request,
                  struct launch_result *result)
{
    *result = (struct launch_result){
        .error = check_range(request, launcher->repertoire.translation->uses_group)};
    if (result->error) {
        result->outcome = LAUNCH_BAD_RANGE;
        return;
    }
    if (!is_empty(request)) {
        result->error = run(launcher, request, result);
    }
    result->outcome = outcome_of(result);
}

/* ---- Building ahead ---- */

static struct bc2cl_error *choose_typical(struct launcher *launcher, struct choice *choice)
{
    struct job *job = take_job(launcher);
    if (!job) {
        return error_out_of_memory();
    }
    struct conditions conditions = choose_typical_conditions(job);
    struct bc2cl_error *error = repertoire_choose(&launcher->repertoire, &conditions, choice);
    return_job(launcher, job);
    return error;
}

static struct bc2cl_error *query(const struct build *build, struct kernel_facts *facts)
{
    cl_kernel kernel = NULL;
    struct bc2cl_error *error = build_create_kernel(build, &kernel);
    if (error) {
        return error;
    }
    const struct {
        cl_kernel_work_group_info key;
        size_t size;
        void *answer;
    } questions[] = {
        {CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, sizeof(size_t), &facts->preferred_multiple},
        {CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 3 * sizeof(size_t), facts->compile_work_group_size},
        {CL_KERNEL_PRIVATE_MEM_SIZE, sizeof(cl_ulong), &facts->private_memory_size},
    };
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < COUNT_OF(questions) && status == CL_SUCCESS; i++) {
        status =
            opencl.clGetKernelWorkGroupInfo(kernel, build->program->device->id, questions[i].key,
                                            questions[i].size, questions[i].answer, NULL);
    }
    opencl.clReleaseKernel(kernel);
    return status_error(status, "clGetKernelWorkGroupInfo");
}

struct bc2cl_error *launcher_build(struct launcher *launcher, struct kernel_facts *facts)
{
    *facts = (struct kernel_facts){0};
    struct choice choice = {.build = launcher->last_build};
    struct bc2cl_error *error = choice.build ? NULL : choose_typical(launcher, &choice);
    if (error) {
        return error;
    }
    const struct build *build = choice.build;
    *facts = (struct kernel_facts){.source = build->variant->source,
                                   .max_work_group_size = build->max_group_size,
                                   .local_memory_size = build->local_memory_size,
                                   .generate_time = choice.is_new ? build->generate_time : 0,
                                   .build_time = choice.is_new ? build->build_time : 0};
    error = query(build, facts);
    /* Some drivers do not count arrays. */
    if (facts->private_memory_size < build->variant->private_bytes) {
        facts->private_memory_size = build->variant->private_bytes;
    }
    return error;
}
