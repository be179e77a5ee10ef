/* The first stage of a launch: which facts hold for a request, and which elements of each array it
 * may read and write. It needs no device, and belongs to one thread at a time. */
#ifndef RUNTIME_LAUNCH_SURVEY_LAUNCH_SURVEY_H
#define RUNTIME_LAUNCH_SURVEY_LAUNCH_SURVEY_H

#include "runtime/launch/survey/request.h"

/* A helper such as a matrix product is often called with a few sizes in turn. */
enum { KEPT_SURVEYS = 4 };

struct kept_survey {
    struct survey *result;       /* NULL until it is needed */
    int64_t *numbers;            /* to which the values point */
    struct launch_values values; /* what the result is of; no passes if nothing */
};

struct launch_survey {
    const struct translation *translation;
    const struct launch_request *request; /* that was surveyed last */
    int64_t *numbers;                     /* for each parameter: its value, or its element count */
    struct survey *whole, *slice;
    bool is_repeat; /* of the request before, apart from the contents of arrays */
    struct kept_survey kept[KEPT_SURVEYS]; /* the latest first, which is `whole` */
};

/* Returns false without memory. Either way the survey must be released. */
bool launch_survey_init(struct launch_survey *survey, const struct translation *translation);
void launch_survey_release(struct launch_survey *survey);

/* For a request that is not empty. One that is like a recent one is not surveyed again. */
void launch_survey_request(struct launch_survey *survey, const struct launch_request *request);

/* What the work-items with these ids in one dimension do to each buffer. The result is in `slice`,
 * and lasts until the next call. */
const struct buffer_access *launch_survey_slice(const struct launch_survey *survey,
                                                uint32_t dimension, struct span ids);

/* Surveys a made-up launch whose arrays are large enough. There is then no request. */
void launch_survey_typical(struct launch_survey *survey);

#endif
