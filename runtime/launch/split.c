/* Cuts a range for several devices. Each works on its own copy of the data, so no part may write
 * where another reads or writes. */
#include "runtime/launch/launcher.h"

#include <stdlib.h>

#include "runtime/error.h"
#include "runtime/launch/survey/launch_survey.h"
#include "runtime/variants/tuning.h"

/* No group may reach across a cut, so cuts are at multiples of the most work-items that a thread
 * runs in a dimension. Large groups and boxes need coarser ones. */
static int64_t step_between_cuts(const struct translation *translation,
                                 const struct launch_range *range)
{
    enum { FEWEST_STEPS = 256 };
    uint32_t last = range->dimensions - 1;
    int64_t unit = translation->uses_group ? range->local_size[last] : 1;
    int64_t step = power_of_two_at_most(range->global_size[last] / unit / FEWEST_STEPS);
    for (int i = 0; i < MERGES && !translation->uses_group; i++) {
        step = greatest(step, tuning_merges[i].items[last]);
    }
    return unit * step;
}

static struct bc2cl_error *place_cuts(struct span whole, int64_t step, const double *shares,
                                      uint32_t count, int32_t *ends)
{
    int64_t steps = divide_up(span_length(whole), step);
    if (steps < count) {
        return error_create(BC2CL_ERROR_ARGUMENT, "the last dimension of its range is too short");
    }
    double so_far = 0;
    int64_t cut = 0;
    for (uint32_t k = 0; k + 1 < count; k++) {
        so_far += shares[k];
        cut = clamp((int64_t)(so_far * (double)steps + 0.5), cut + 1, steps - (count - 1 - k));
        ends[k] = (int32_t)(whole.begin + cut * step);
    }
    ends[count - 1] = (int32_t)whole.end;
    return NULL;
}

/* `before` covers what the parts so far do to each buffer. */
static struct bc2cl_error *add_part(const struct translation *translation,
                                    const struct survey *survey, struct buffer_access *before)
{
    if (survey->may_exit && translation->exits.recovery != RECOVERY_REPLAY) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "a side exit in one part would have to undo the other parts too");
    }
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        const struct buffer_access *access = &survey->accesses[i];
        if (parameter->space == SPACE_LOCAL || parameter->space == SPACE_PRIVATE) {
            continue;
        }
        if (spans_meet(access->written, span_touched(&before[i])) ||
            spans_meet(span_touched(access), before[i].written)) {
            return error_create(BC2CL_ERROR_ARGUMENT,
                                "one part may write elements of %s that another uses",
                                parameter->name);
        }
        before[i].read = span_hull(before[i].read, access->read);
        before[i].written = span_hull(before[i].written, access->written);
    }
    return NULL;
}

static struct bc2cl_error *check_independence(const struct translation *translation,
                                              struct launch_request request, const int32_t *ends,
                                              uint32_t count)
{
    struct launch_survey survey;
    struct buffer_access *before = calloc(translation->parameter_count + 1, sizeof *before);
    bool has_memory = launch_survey_init(&survey, translation) && before;
    struct bc2cl_error *error = has_memory ? NULL : error_out_of_memory();
    for (uint32_t k = 0; has_memory && !error && k < count; k++) {
        request.range.part = (struct span){k > 0 ? ends[k - 1] : request.range.part.begin, ends[k]};
        launch_survey_request(&survey, &request);
        error = add_part(translation, survey.whole, before);
    }
    launch_survey_release(&survey);
    free(before);
    return error;
}

struct bc2cl_error *launch_split_range(const struct translation *translation,
                                       const struct launch_request *request, const double *shares,
                                       uint32_t count, int32_t *ends)
{
    const struct launch_range *range = &request->range;
    struct bc2cl_error *error =
        place_cuts(range_part(range), step_between_cuts(translation, range), shares, count, ends);
    return error ? error : check_independence(translation, *request, ends, count);
}
