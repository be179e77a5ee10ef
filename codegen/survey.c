/* A survey is an evaluation of the translation's bounds, in memory of its own. */
#include <stdlib.h>

#include "codegen/translated.h"
#include "codegen/variant.h"

struct surveyor {
    struct evaluation evaluation; /* first, so that a pointer to its survey converts to this */
    struct arena arena;
};

static void allocate(void *context)
{
    struct surveyor *surveyor = context;
    surveyor->evaluation = *evaluation_create(&surveyor->arena, surveyor->evaluation.bounds);
}

struct survey *survey_create(const struct translation *translation)
{
    struct surveyor *surveyor = calloc(1, sizeof *surveyor);
    if (!surveyor)
        return NULL;
    surveyor->evaluation.bounds = &translation->internal->bounds;
    if (arena_run(&surveyor->arena, allocate, surveyor))
        return &surveyor->evaluation.survey;
    survey_destroy(&surveyor->evaluation.survey);
    return NULL;
}

void survey_destroy(struct survey *survey)
{
    struct surveyor *surveyor = (struct surveyor *)survey;
    if (surveyor)
        arena_release(&surveyor->arena);
    free(surveyor);
}

void survey_launch(struct survey *survey, const struct launch_values *values)
{
    evaluate_bounds((struct evaluation *)survey, values);
}

struct outer_accesses survey_outer_accesses(const struct survey *survey, uint32_t parameter)
{
    return find_outer_accesses((const struct evaluation *)survey, parameter);
}

void survey_typical_launch(struct survey *survey)
{
    evaluate_typical((struct evaluation *)survey);
}
