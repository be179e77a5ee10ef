/* Says in plain words how a launch ran, and what the kernel's author could change. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/launch/job.h"

enum { MOST_CHECKS_LISTED = 12 };

struct explanation {
    const struct job *job;
    struct text text;
    double bus_time; /* in nanoseconds, of the arrays that travel with every call */
};

uint64_t explain_signature(const struct job *job)
{
    enum { PRIME = 1000003 };
    uint64_t signature = job->advice.build->number * GROUP_SHAPES + job->advice.recipe.group_shape;
    signature = signature << 4 | (uint64_t)span_is_empty(job->request->range.part) << 3 |
                (uint64_t)job->station->parcel->is_lent << 2 | (uint64_t)job->is_registered << 1 |
                job->is_paced;
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        signature =
            signature * PRIME + 2 * (uint64_t)job->cargo[i].route + job->cargo[i].is_windowed;
    }
    return signature;
}

static void add_sizes(struct text *text, const int64_t *sizes, uint32_t dimensions)
{
    for (uint32_t i = 0; i < dimensions; i++) {
        text_printf(text, "%s%" PRId64, i > 0 ? " x " : "", sizes[i]);
    }
}

static void explain_range(struct text *text, const struct job *job)
{
    const struct grid *grid = &job->grid;
    text_append(text, "  Range: ");
    add_sizes(text, grid->size, grid->dimensions);
    if (job_has_lanes(job)) {
        text_append(text, ", in boxes of ");
        add_sizes(text, grid->merged, grid->dimensions);
    } else {
        text_append(text, ", in groups of ");
        add_sizes(text, grid->local, grid->dimensions);
        text_append(text, job->translation->uses_group ? " as given" : " threads");
    }
    text_printf(text, "%s.\n", job->is_paced ? ", in slices to keep pins short" : "");
    if (!span_is_empty(job->request->range.part)) {
        text_printf(text, "  Part: ids %" PRId64 " to %" PRId64 "; other devices run the rest.\n",
                    grid->part.begin, grid->part.end - 1);
    }
}

/* For a CPU. NULL if the variant is not scalar. */
static const char *reason_for_scalar_code(const struct job *job)
{
    if (job->advice.build->relies_on.lanes > 1) {
        return NULL;
    }
    if (!job_has_lanes(job)) {
        const char *obstacle = job->translation->lanes.obstacle;
        if (obstacle) {
            return obstacle;
        }
        return job->repertoire->lanes > 0
                   ? "its groups need too much memory, or keep changing in size"
                   : "the device has no vectors that suit";
    }
    if (job->advice.recipe.lanes == 1) {
        return "that measured faster";
    }
    return "the range is small or narrow, or the kernel large, and vectors have not measured "
           "faster";
}

static void explain_variant(struct text *text, const struct job *job)
{
    struct recipe recipe = job->advice.recipe;
    uint32_t lanes = job->advice.build->relies_on.lanes;
    text_printf(text, "  Variant: %s",
                recipe.fixes ? "constants for the scalars that stay the same" : "general");
    if (lanes > 1) {
        text_printf(text, ", %" PRIu32 " work-items in the lanes of vectors", lanes);
    } else if (lanes == 0 && grid_merged(&job->grid) > 1) {
        text_append(text, ", ");
        add_sizes(text, job->grid.merged, job->grid.dimensions);
        text_append(text, " work-items to a thread");
    }
    if (recipe_merges[recipe.merge].accumulates) {
        text_printf(text, ", atomics gathered in each %s first", lanes > 0 ? "box" : "group");
    }
    if (job->advice.build->relies_on.spills_local_memory) {
        text_append(text, ", local arrays in global memory, as they leave no room to spare");
    }
    text_append(text, ".\n");
    if (job->station->device->info.type == BC2CL_DEVICE_CPU && reason_for_scalar_code(job)) {
        text_printf(text, "  It stays scalar, because %s.\n", reason_for_scalar_code(job));
    }
    text_printf(text, "  Kernel: %.3f ms a pass.\n",
                journal_pass_time(&job->station->journal) / MILLISECOND);
}

static void explain_transfer(struct explanation *explanation, uint32_t index,
                             enum launch_command direction, struct span bytes)
{
    const struct job *job = explanation->job;
    double time = journal_transfer_time(&job->station->journal, direction, index);
    if (time > 0) {
        double size = (double)span_length(bytes);
        text_printf(&explanation->text, "; %.2f MB %s at %.1f GB/s", size / 1e6,
                    direction == LAUNCH_UPLOAD ? "up" : "down", size / time);
        explanation->bus_time += job->cargo[index].route == ROUTE_STAGED ? time : 0;
    }
}

static void explain_array(struct explanation *explanation, uint32_t index)
{
    struct text *text = &explanation->text;
    const struct cargo *cargo = &explanation->job->cargo[index];
    text_printf(text, "  %s: ", explanation->job->translation->parameters[index].name);
    if (cargo->route == ROUTE_PACKED) {
        text_printf(text, "%" PRId64 " bytes, packed with other small arrays, %s",
                    span_length(cargo->touched),
                    explanation->job->station->parcel->is_lent ? "left in the host's memory"
                    : span_is_empty(cargo->written)            ? "up"
                                                               : "up and down");
    } else if (cargo->route == ROUTE_HOSTED) {
        text_append(text, "used in place");
    } else if (cargo->is_windowed) {
        text_printf(text, "too large, so it passes through windows of %.2f MB",
                    (double)cargo->capacity / 1e6);
    } else if (cargo->route == ROUTE_RESIDENT) {
        text_append(text, "stays on the device");
        explain_transfer(explanation, index, LAUNCH_UPLOAD, (struct span){0, cargo->array.size});
    } else {
        text_append(text, cargo->array.is_registered ? "moved straight from the heap" : "copied");
        explain_transfer(explanation, index, LAUNCH_UPLOAD, cargo->present);
        explain_transfer(explanation, index, LAUNCH_DOWNLOAD, cargo->written);
    }
    if (cargo->write_back == WRITE_BACK_MARKED) {
        text_append(text, "; the kernel marks what it stores");
    }
    text_append(text, ".\n");
}

static void explain_checks(struct text *text, const struct variant *variant)
{
#define AS_EXCEPTION(id, exception) exception,
    static const char *const exceptions[] = {FAULT_KINDS(AS_EXCEPTION)};
    if (variant->check_count == 0) {
        text_append(text, "  No run-time check is left.\n");
    }
    for (uint32_t i = 0; i < variant->check_count && i < MOST_CHECKS_LISTED; i++) {
        const struct source_position *at = &variant->checks[i].position;
        const char *exception = exceptions[variant->checks[i].kind];
        text_printf(text, "  Still checked: %s at %s:%" PRIu32 ".\n",
                    exception ? strrchr(exception, '/') + 1 : "a throw",
                    at->file ? at->file : at->class_name, at->line);
    }
    if (variant->check_count > MOST_CHECKS_LISTED) {
        text_printf(text, "  Still checked: %" PRIu32 " more.\n",
                    variant->check_count - MOST_CHECKS_LISTED);
    }
}

static void advise(struct explanation *explanation)
{
    enum { WARP = 32 };
    const struct job *job = explanation->job;
    struct text *text = &explanation->text;
    double kernel_time = journal_pass_time(&job->station->journal) * (double)job->timing.passes;
    if (explanation->bus_time > kernel_time && !job->shares_memory) {
        text_append(text,
                    "  Hint: the data moves for longer than the kernel runs. In a Scope, or with "
                    "setExplicit(true), it stays on the device between calls.\n");
    }
    if (job_variant(job)->check_count > 0) {
        text_append(text, "  Hint: an index check goes away if the index follows from ids, loop "
                          "counters, scalar fields, masks, min and max.\n");
    }
    if (job->translation->uses_group && grid_group_size(&job->grid) % WARP != 0 &&
        job->station->device->info.type == BC2CL_DEVICE_GPU) {
        text_append(text, "  Hint: a GPU runs best in groups of a multiple of 32 work-items.\n");
    }
}

static void compose(void *context)
{
    struct explanation *explanation = context;
    const struct job *job = explanation->job;
    text_printf(&explanation->text, "%s on %s\n", job->translation->name,
                job->station->device->info.name);
    explain_range(&explanation->text, job);
    explain_variant(&explanation->text, job);
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        if (job->cargo[i].route != ROUTE_NONE) {
            explain_array(explanation, i);
        }
    }
    explain_checks(&explanation->text, job_variant(job));
    advise(explanation);
}

char *explain_job(const struct job *job)
{
    struct arena arena = {0};
    struct explanation explanation = {.job = job, .text.arena = &arena};
    char *text =
        arena_run(&arena, compose, &explanation) ? strdup(text_string(&explanation.text)) : NULL;
    arena_release(&arena);
    return text;
}
