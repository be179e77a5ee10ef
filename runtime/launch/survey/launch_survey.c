/* Turns a request into the numbers that the compiler's survey takes, and keeps the last results. */
#include "runtime/launch/survey/launch_survey.h"

#include <stdlib.h>
#include <string.h>

/* Returns false without memory. */
static bool allocate(struct kept_survey *kept, const struct translation *translation)
{
    if (!kept->numbers) {
        kept->numbers = calloc(translation->parameter_count + 1, sizeof *kept->numbers);
    }
    if (kept->numbers && !kept->result) {
        kept->result = survey_create(translation);
    }
    return kept->result;
}

bool launch_survey_init(struct launch_survey *survey, const struct translation *translation)
{
    *survey = (struct launch_survey){
        .translation = translation,
        .numbers = calloc(translation->parameter_count + 1, sizeof *survey->numbers),
        .slice = survey_create(translation)};
    return survey->numbers && survey->slice && allocate(&survey->kept[0], translation);
}

void launch_survey_release(struct launch_survey *survey)
{
    for (int i = 0; i < KEPT_SURVEYS; i++) {
        survey_destroy(survey->kept[i].result);
        free(survey->kept[i].numbers);
    }
    survey_destroy(survey->slice);
    free(survey->numbers);
}

static struct launch_values values_of(const struct launch_survey *survey)
{
    const struct launch_range *range = &survey->request->range;
    struct launch_values values = {.parameters = survey->numbers,
                                   .passes = survey->request->passes};
    for (uint32_t i = 0; i < 3; i++) {
        bool used = i < range->dimensions;
        values.global_size[i] = used ? range->global_size[i] : 1;
        values.local_size[i] = used && survey->translation->uses_group ? range->local_size[i] : 1;
        values.last_id[i] = values.global_size[i] - 1;
    }
    struct span part = range_part(range);
    values.first_id[range->dimensions - 1] = (int32_t)part.begin;
    values.last_id[range->dimensions - 1] = (int32_t)part.end - 1;
    return values;
}

static bool have_same_range(const struct launch_values *a, const struct launch_values *b)
{
    return a->passes == b->passes &&
           memcmp(a->global_size, b->global_size, sizeof a->global_size) == 0 &&
           memcmp(a->first_id, b->first_id, sizeof a->first_id) == 0 &&
           memcmp(a->last_id, b->last_id, sizeof a->last_id) == 0 &&
           memcmp(a->local_size, b->local_size, sizeof a->local_size) == 0;
}

/* A survey knows nothing of real numbers, so a new step size or learning rate needs no other. */
static bool have_same_survey(const struct translation *translation, const struct launch_values *a,
                             const struct launch_values *b)
{
    bool are_same = have_same_range(a, b);
    for (uint32_t i = 0; are_same && i < translation->parameter_count; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        are_same =
            a->parameters[i] == b->parameters[i] ||
            (!parameter_is_buffer(parameter) && (parameter->type == 'F' || parameter->type == 'D'));
    }
    return are_same;
}

/* The position of the survey for these values, which replaces the oldest if none is kept. */
static int find_or_survey(struct launch_survey *survey, const struct launch_values *values)
{
    const struct translation *translation = survey->translation;
    int position = 0;
    for (; position < KEPT_SURVEYS && survey->kept[position].values.passes > 0; position++) {
        if (have_same_survey(translation, &survey->kept[position].values, values)) {
            return position;
        }
    }
    if (position == KEPT_SURVEYS || !allocate(&survey->kept[position], translation)) {
        position--;
    }
    struct kept_survey *kept = &survey->kept[position];
    memcpy(kept->numbers, survey->numbers, translation->parameter_count * sizeof *kept->numbers);
    kept->values = *values;
    kept->values.parameters = kept->numbers;
    survey_launch(kept->result, &kept->values);
    return position;
}

void launch_survey_request(struct launch_survey *survey, const struct launch_request *request)
{
    survey->request = request;
    const struct launch_values values = values_of(survey);
    survey->is_repeat = have_same_range(&values, &survey->kept[0].values);
    for (uint32_t i = 0; i < survey->translation->parameter_count; i++) {
        int64_t number = parameter_is_buffer(&survey->translation->parameters[i])
                             ? request->values[i].array.count
                             : request->values[i].scalar;
        survey->is_repeat &= number == survey->numbers[i];
        survey->numbers[i] = number;
    }
    if (!survey->is_repeat) {
        int position = find_or_survey(survey, &values);
        const struct kept_survey latest = survey->kept[position];
        memmove(&survey->kept[1], &survey->kept[0], (size_t)position * sizeof latest);
        survey->kept[0] = latest;
        survey->whole = latest.result;
    }
}

const struct buffer_access *launch_survey_slice(const struct launch_survey *survey,
                                                uint32_t dimension, struct span ids)
{
    struct launch_values values = survey->kept[0].values;
    values.first_id[dimension] = (int32_t)ids.begin;
    values.last_id[dimension] = (int32_t)ids.end - 1;
    survey_launch(survey->slice, &values);
    /* Loops are widened, so the survey of a slice may reach further than that of the whole. */
    for (uint32_t i = 0; i < survey->translation->parameter_count; i++) {
        struct buffer_access *access = &survey->slice->accesses[i];
        access->read = span_intersection(access->read, survey->whole->accesses[i].read);
        access->written = span_intersection(access->written, survey->whole->accesses[i].written);
    }
    return survey->slice->accesses;
}

void launch_survey_typical(struct launch_survey *survey)
{
    survey->whole = survey->kept[0].result;
    survey_typical_launch(survey->whole);
    survey->request = NULL;
    survey->kept[0].values.passes = 0;
}
