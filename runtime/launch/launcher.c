/* Takes a launch through its stages, each of which has a folder here:
 *
 *     survey  what the request may read and write
 *     plan    every decision that can be made before anything moves, as a value
 *     run     the transfers and the passes
 *
 * It also gives the planner its variant, and passes what a run measured to those who learn from it.
 */
#include "runtime/launch/launcher.h"

#include <inttypes.h>
#include <stdlib.h>

#include "runtime/launch/explain.h"
#include "runtime/launch/plan/planner.h"
#include "runtime/memory/in_place_buffers.h"
#include "runtime/variants/deferred_build.h"
#include "runtime/variants/tuner.h"

enum { MOST_EXPLANATIONS = 16 };
/* Builds are numbered in this order: the usual ones, the tuner's, and those that skip items. */
enum { FIRST_SKIPPING_BUILD = MOST_BUILDS + MOST_TUNED_BUILDS };

/* What one thread needs for its launches. A launcher keeps idle ones, so that a repeated launch
 * allocates nothing and is not surveyed again. */
struct workspace {
    struct launch_survey survey;
    struct launch_history history;
    struct plan_storage storage;
    struct runner *runner;
    struct workspace *next;
};

struct launcher {
    struct variant_cache variants, skipping_variants;
    struct deferred_build deferred;
    struct launcher_options options;
    struct tuner *tuner; /* or NULL */
    _Atomic(struct build *) last_build;

    struct mutex mutex; /* guards the rest */
    struct workspace *idle_workspaces;
    uint64_t explained[MOST_EXPLANATIONS];
    int explained_count;
};

/* ---- Workspaces ---- */

static void workspace_destroy(struct workspace *workspace)
{
    launch_survey_release(&workspace->survey);
    free(workspace->storage.arrays);
    free(workspace->storage.marked);
    runner_destroy(workspace->runner);
    free(workspace);
}

static struct workspace *workspace_create(const struct translation *translation)
{
    struct workspace *workspace = calloc(1, sizeof *workspace);
    if (!workspace) {
        return NULL;
    }
    struct plan_storage *storage = &workspace->storage;
    storage->arrays = calloc(translation->parameter_count + 1, sizeof *storage->arrays);
    storage->marked = calloc(translation->parameter_count + 1, sizeof *storage->marked);
    workspace->runner = runner_create(translation, FIRST_SKIPPING_BUILD + MOST_BUILDS);
    if (!launch_survey_init(&workspace->survey, translation) || !storage->arrays ||
        !storage->marked || !workspace->runner) {
        workspace_destroy(workspace);
        return NULL;
    }
    return workspace;
}

/* NULL without memory. */
static struct workspace *take_workspace(struct launcher *launcher)
{
    mutex_lock(&launcher->mutex);
    struct workspace *workspace = launcher->idle_workspaces;
    if (workspace) {
        launcher->idle_workspaces = workspace->next;
    }
    mutex_unlock(&launcher->mutex);
    return workspace ? workspace : workspace_create(launcher->variants.translation);
}

static void return_workspace(struct launcher *launcher, struct workspace *workspace)
{
    mutex_lock(&launcher->mutex);
    workspace->next = launcher->idle_workspaces;
    launcher->idle_workspaces = workspace;
    mutex_unlock(&launcher->mutex);
}

/* ---- The launcher ---- */

struct launcher_options launcher_defaults(const struct bc2cl_device *device)
{
    bool is_discrete = !device->shares_host_memory;
    return (struct launcher_options){
        .checks = true,
        .tunes = true,
        .uses_lanes = device->type == BC2CL_DEVICE_CPU,
        .keeps_page_locks = is_discrete && device_needs(device, WORKAROUND_PAGE_LOCK_HOST_ARRAYS),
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
    variant_cache_init(&launcher->variants, translation, device_of(device),
                       options.checks ? CHECK_ALL : unchecked,
                       plan_private_limit(device, largest_group));
    /* A variant that a test forces has no lanes, unless the test forces those too. */
    options.tunes &= options.test_hooks.forced_tile == 0;
    if (options.uses_lanes && options.test_hooks.forced_tile == 0 &&
        (options.test_hooks.forced_variant == 0 || options.test_hooks.forced_lanes > 0)) {
        variant_cache_use_lanes(&launcher->variants, options.test_hooks.forced_lanes);
        /* Without lanes, the driver would compile again for each group shape that is tried. */
        options.tunes &= launcher->variants.lanes > 0 && options.test_hooks.forced_lanes == 0;
    }
    variant_cache_init_skipping(&launcher->skipping_variants, &launcher->variants,
                                FIRST_SKIPPING_BUILD);
    deferred_build_init(&launcher->deferred, &launcher->variants);
    mutex_init(&launcher->mutex);
    launcher->options = options;
    if (options.memory_limit <= 0 || (uint64_t)options.memory_limit > device->global_memory_size) {
        launcher->options.memory_limit = (int64_t)device->global_memory_size;
    }
    if (options.tunes || options.test_hooks.forced_variant > 0) {
        launcher->tuner = tuner_create(&launcher->variants, options.test_hooks.forced_variant);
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
    while (launcher->idle_workspaces) {
        struct workspace *workspace = launcher->idle_workspaces;
        launcher->idle_workspaces = workspace->next;
        workspace_destroy(workspace);
    }
    deferred_build_release(&launcher->deferred);
    tuner_destroy(launcher->tuner);
    variant_cache_release(&launcher->variants);
    variant_cache_release(&launcher->skipping_variants);
    mutex_destroy(&launcher->mutex);
    free(launcher);
}

/* ---- The request ---- */

static bool is_empty(const struct launch_request *request)
{
    for (uint32_t i = 0; i < request->range.dimensions; i++) {
        if (request->range.global_size[i] == 0) {
            return true;
        }
    }
    return request->passes <= request->first_pass;
}

static struct bc2cl_error *check_range(const struct launch_request *request, bool uses_group)
{
    const struct launch_range *range = &request->range;
    if (range->dimensions < 1 || range->dimensions > 3) {
        return error_create(BC2CL_ERROR_ARGUMENT, "a range has 1 to 3 dimensions, not %" PRIu32,
                            range->dimensions);
    }
    if (request->first_pass < 0) {
        return error_create(BC2CL_ERROR_ARGUMENT, "the first pass is negative: %" PRId32,
                            request->first_pass);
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

/* ---- The stages ---- */

/* What the stages of one launch share. */
struct launch {
    struct launcher *launcher;
    struct workspace *workspace;
    struct variant_cache *variants;
    struct launch_history *history;
    struct tuner *tuner; /* or NULL */
    bool *is_deferred;   /* NULL unless it may be */
    struct connection *connection;
    struct choice choice; /* the variant cache's */
    struct advice advice; /* the tuner's; its build is the one that runs */
};

static struct bc2cl_error *works_in_place(void *context, bool *answer)
{
    const struct launch *launch = context;
    return in_place_buffers_probe(launch->connection->device, answer);
}

static struct planned_variant planned_variant_of(const struct build *build,
                                                 const struct advice *advice)
{
    return (struct planned_variant){.code = build->variant,
                                    .relies_on = &build->relies_on,
                                    .forms = &build->forms,
                                    .number = build->number,
                                    .max_group_size = build->limits.max_group_size,
                                    .tuning = advice->tuning,
                                    .is_trial = advice->trial != 0};
}

static struct bc2cl_error *deferral(void)
{
    return error_create(BC2CL_ERROR_ARGUMENT, "its program is being built");
}

static struct bc2cl_error *choose_build(struct launch *launch, const struct conditions *conditions)
{
    if (!launch->is_deferred) {
        return variant_cache_choose(launch->variants, conditions, &launch->choice);
    }
    struct bc2cl_error *error = deferred_build_choose(&launch->launcher->deferred, conditions,
                                                      &launch->choice, launch->is_deferred);
    return *launch->is_deferred ? deferral() : error;
}

static struct bc2cl_error *choose_variant(void *context, const struct conditions *conditions,
                                          const int64_t size[3], struct planned_variant *variant,
                                          struct planned_variant *probe)
{
    struct launch *launch = context;
    struct bc2cl_error *error = choose_build(launch, conditions);
    if (error) {
        return error;
    }
    const struct tuner_launch described = {
        launch->choice.build, size, launch->workspace->survey.numbers, conditions->allows_tiles};
    launch->advice = launch->tuner
                         ? tuner_advise(launch->tuner, &described)
                         : (struct advice){described.base,
                                           .tuning = conditions_tuning(&described.base->relies_on)};
    *variant = planned_variant_of(launch->advice.build, &launch->advice);
    if (launch->advice.probe) {
        *probe = planned_variant_of(launch->advice.probe, &launch->advice);
    }
    return NULL;
}

static bool is_blocked(void *context)
{
    const struct launch *launch = context;
    return gate_count(&launch->connection->device->gate, SIDE_BLOCKING) > 0;
}

static struct plan_inputs plan_inputs_of(struct launch *launch)
{
    const struct launcher *launcher = launch->launcher;
    return (struct plan_inputs){.survey = &launch->workspace->survey,
                                .device = launcher->variants.device,
                                .options = &launcher->options,
                                .history = launch->history,
                                .lanes = launch->variants->lanes,
                                .queries = {launch, works_in_place, choose_variant, is_blocked}};
}

static struct run_report run_plan(const struct launch *launch, const struct plan *plan)
{
    connection_set_timed(launch->connection, plan->is_timed);
    const struct device *device = launch->variants->device;
    uint32_t builds_ended = device->builds_ended;
    struct run_report report = runner_run(
        launch->workspace->runner, plan, &launch->workspace->survey, launch->advice.build->program,
        plan->probe.code ? launch->advice.probe->program : NULL, launch->connection);
    report.measured.was_beside_build = device->builds_begun != builds_ended;
    return report;
}

static void learn(const struct launch *launch, const struct plan *plan,
                  const struct run_report *report)
{
    const struct launch_measurements *measured = &report->measured;
    history_learn(launch->history, plan, measured);
    if (measured->passes > 0 && plan->is_first_of_form) {
        compiled_forms_add(&launch->advice.build->forms, plan->form);
    } else if (measured->passes > 0) {
        variant_cache_charge(&launch->choice, measured->passes_time);
    }
    /* With lanes, the time of the first launch of a form may be that of the driver's compiler. */
    struct tuner *tuner = launch->tuner;
    if (launch->advice.probe) {
        if (measured->probe_slowness > 0) {
            compiled_forms_add(&launch->advice.probe->forms, plan->form);
        }
        tuner_review_probe(tuner, &launch->advice, measured->probe_slowness);
    } else if (tuner && !report->has_ended_early &&
               !(plan->is_first_of_form && plan_has_lanes(plan))) {
        const struct event_log *events = &launch->connection->event_log;
        const struct timing timing = {measured->passes, grid_items(&plan->grid),
                                      measured->passes_time,
                                      plan->variant.is_trial ? event_log_pass_time(events) : 0};
        tuner_review(tuner, &launch->advice, &timing);
    }
}

/* NULL if a launch that ran in the same way has been explained. */
static char *explain_if_new(const struct launch *launch, const struct plan *plan,
                            const struct run_report *report)
{
    struct launcher *launcher = launch->launcher;
    const struct explained_launch explained = {
        .plan = plan,
        .device = &launcher->variants.device->info,
        .is_part = !span_is_empty(launch->workspace->survey.request->range.part),
        .allows_lanes = launcher->variants.lanes > 0,
        .runner = launch->workspace->runner,
        .measured = &report->measured,
        .events = &launch->connection->event_log};
    uint64_t signature = explain_signature(&explained);
    mutex_lock(&launcher->mutex);
    bool is_new = launcher->explained_count < MOST_EXPLANATIONS;
    for (int i = 0; i < launcher->explained_count; i++) {
        is_new &= launcher->explained[i] != signature;
    }
    if (is_new) {
        launcher->explained[launcher->explained_count++] = signature;
    }
    mutex_unlock(&launcher->mutex);
    return is_new ? explain_launch(&explained) : NULL;
}

static struct bc2cl_error *prepare_to_compile(const struct launch *launch, const struct plan *plan)
{
    struct bc2cl_error *error = program_prepare_launch(launch->advice.build->program, plan->form);
    return error || !plan->probe.code
               ? error
               : program_prepare_launch(launch->advice.probe->program, plan->form);
}

/* Returns whether the launch has been undone and must be retried. */
static bool survey_plan_and_run(struct launch *launch, const struct launch_request *request,
                                struct launch_result *result)
{
    struct connection *connection = launch->connection;
    launch_survey_request(&launch->workspace->survey, request);

    const struct plan_inputs inputs = plan_inputs_of(launch);
    struct plan plan;
    struct bc2cl_error *error = plan_create(&inputs, launch->workspace->storage, &plan);
    backlog_make_way(request->backlog, error ? NULL : &plan);
    if (!connection_note(connection, error) ||
        (plan.is_first_of_form &&
         !connection_note(connection, prepare_to_compile(launch, &plan)))) {
        return false;
    }
    if (!plan.skips_items) {
        launch->launcher->last_build = launch->choice.build;
    }

    const struct run_report report = run_plan(launch, &plan);
    learn(launch, &plan, &report);
    if (report.exit_words && plan.exit_policy == EXITS_RETRY && !connection->error) {
        free(report.exit_words);
        return true;
    }
    result->fault = report.fault;
    result->is_queued = plan.queueing == QUEUEING_AND_RETURNING;
    if (report.exit_words) {
        result->exits = (struct launch_exits){report.fault.exit_passes - 1,
                                              plan.exit_policy == EXITS_UNDO, report.exit_words};
    }
    if (launch->launcher->options.explains && !connection->error &&
        (!plan.variant.is_trial || plan.probe.code)) {
        result->explanation = explain_if_new(launch, &plan, &report);
    }
    return false;
}

/* Returns whether another attempt is needed. The history sees to it that a second is the last. */
static bool attempt(struct launch launch, const struct launch_request *request,
                    struct launch_result *result)
{
    bool must_retry = false;
    result->error = backlog_connect(request->backlog, launch.variants->device, &request->host,
                                    &launch.connection);
    if (!result->error) {
        must_retry = survey_plan_and_run(&launch, request, result);
        event_log_report(launch.connection, request->observe);
        result->error =
            backlog_disconnect(request->backlog, launch.connection, &result->data_changed);
    }
    if (launch.choice.is_new) {
        result->new_source = launch.choice.build->variant->source;
        result->generate_time += launch.choice.build->generate_time;
        result->build_time += launch.choice.build->build_time;
    }
    return must_retry && !result->error;
}

/* A launch with no workspace has run out of memory. */
static struct launch usual_launch(struct launcher *launcher)
{
    struct workspace *workspace = take_workspace(launcher);
    return (struct launch){launcher, workspace, &launcher->variants,
                           workspace ? &workspace->history : NULL, .tuner = launcher->tuner};
}

/* Returns whether the launch has been deferred. */
static bool run_request(struct launcher *launcher, const struct launch_request *request,
                        struct launch_result *result)
{
    bool is_deferred = false;
    bool may_defer = request->may_defer && !request->skipped;
    result->error = may_defer ? deferred_build_open(&launcher->deferred, &is_deferred) : NULL;
    if (result->error || is_deferred) {
        result->error = is_deferred ? deferral() : result->error;
        return is_deferred;
    }
    struct launch launch = usual_launch(launcher);
    if (!launch.workspace) {
        result->error = error_out_of_memory();
        return false;
    }
    launch.is_deferred = may_defer ? &is_deferred : NULL;
    /* A launch that skips items runs scalar code on an unknown share of its range, so its time
     * says nothing of another's, nor another's of its own. */
    struct launch_history no_history = {0};
    if (request->skipped) {
        launch.variants = &launcher->skipping_variants;
        launch.history = &no_history;
        launch.tuner = NULL;
    }
    while (attempt(launch, request, result)) {
        launch.is_deferred = NULL; /* work-items have run */
    }
    return_workspace(launcher, launch.workspace);
    return is_deferred;
}

static enum launch_outcome outcome_of(const struct launch_result *result)
{
    if (!result->error && result->fault.passes != 0 && !result->exits.is_undone) {
        return LAUNCH_FAULTED;
    }
    if (!result->error) {
        return result->exits.words ? LAUNCH_EXITED : LAUNCH_DONE;
    }
    enum bc2cl_error_code code = result->error->code;
    return code == BC2CL_ERROR_ARGUMENT || code == BC2CL_ERROR_MEMORY ? LAUNCH_UNFIT_INPUT
                                                                      : LAUNCH_DEVICE_FAILED;
}

void launcher_run(struct launcher *launcher, const struct launch_request *request,
                  struct launch_result *result)
{
    *result = (struct launch_result){
        .error = check_range(request, launcher->variants.translation->uses_group)};
    if (result->error) {
        result->outcome = LAUNCH_BAD_RANGE;
        return;
    }
    bool is_deferred = !is_empty(request) && run_request(launcher, request, result);
    result->outcome = is_deferred ? LAUNCH_DEFERRED : outcome_of(result);
    if (result->error) {
        free(result->exits.words);
        result->exits = (struct launch_exits){0};
    }
}

/* ---- Building ahead ---- */

static struct bc2cl_error *choose_typical(struct launcher *launcher, struct choice *choice)
{
    struct launch launch = usual_launch(launcher);
    if (!launch.workspace) {
        return error_out_of_memory();
    }
    launch_survey_typical(&launch.workspace->survey);
    const struct plan_inputs inputs = plan_inputs_of(&launch);
    const struct conditions conditions =
        plan_typical_conditions(&inputs, launch.workspace->storage);
    struct bc2cl_error *error = variant_cache_choose(&launcher->variants, &conditions, choice);
    return_workspace(launcher, launch.workspace);
    return error;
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
    struct kernel_details details = {0};
    error = opencl_read_kernel_details(build->program, build->variant->kernel_name, &details);
    const size_t *group = details.compile_group_size;
    *facts = (struct kernel_facts){.source = build->variant->source,
                                   .max_work_group_size = build->limits.max_group_size,
                                   .preferred_multiple = details.preferred_multiple,
                                   .compile_work_group_size = {group[0], group[1], group[2]},
                                   .local_memory_size = build->limits.local_memory_size,
                                   /* Some drivers do not count arrays. */
                                   .private_memory_size =
                                       (uint64_t)greatest((int64_t)details.private_memory_size,
                                                          (int64_t)build->variant->private_bytes),
                                   .generate_time = choice.is_new ? build->generate_time : 0,
                                   .build_time = choice.is_new ? build->build_time : 0};
    return error;
}
