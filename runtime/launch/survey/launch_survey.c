/* Turns a request into the numbers that the compiler's survey takes, and keeps the last result. */
#include "runtime/launch/survey/launch_survey.h"

#include <stdlib.h>
#include <string.h>

bool launch_survey_init(struct launch_survey *survey, const struct translation *translation)
{
    *survey = (struct launch_survey){
        .translation = translation,
        .numbers = calloc(translation->parameter_count + 1, sizeof *survey->numbers),
        .whole = survey_create(translation),
        .slice = survey_create(translation)};
    return survey->numbers && survey->whole && survey->slice;
}

void launch_survey_release(struct launch_survey *survey)
{
    survey_destroy(survey->whole);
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

void launch_survey_request(struct launch_survey *survey, const struct launch_request *request)
{
    survey->request = request;
    const struct launch_values values = values_of(survey);
    const struct launch_values *last = &survey->values;
    bool is_repeat = values.passes == last->passes &&
                     memcmp(values.global_size, last->global_size, sizeof last->global_size) == 0 &&
                     memcmp(values.first_id, last->first_id, sizeof last->first_id) == 0 &&
                     memcmp(values.last_id, last->last_id, sizeof last->last_id) == 0 &&
                     memcmp(values.local_size, last->local_size, sizeof last->local_size) == 0;
    for (uint32_t i = 0; i < survey->translation->parameter_count; i++) {
        int64_t number = parameter_is_buffer(&survey->translation->parameters[i])
                             ? request->values[i].array.count
                             : request->values[i].scalar;
        is_repeat &= number == survey->numbers[i];
        survey->numbers[i] = number;
    }
    survey->is_repeat = is_repeat;
    if (!is_repeat) {
        survey->values = values;
        survey_launch(survey->whole, &values);
    }
}

const struct buffer_access *launch_survey_slice(const struct launch_survey *survey,
                                                uint32_t dimension, struct span ids)
{
    struct launch_values values = survey->values;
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
    survey_typical_launch(survey->whole);
    survey->request = NULL;
    survey->values.passes = 0;
}
