/* One piece of work runs at a time. A launch that needs another is told that it is pending too, and
 * starts its own when it asks again. */
#include "runtime/variants/deferred_build.h"

#include <stdlib.h>
#include <string.h>

void deferred_build_init(struct deferred_build *deferred, struct variant_cache *variants)
{
    *deferred = (struct deferred_build){.variants = variants};
    mutex_init(&deferred->mutex);
}

void deferred_build_release(struct deferred_build *deferred)
{
    background_join(&deferred->background);
    bc2cl_error_destroy(deferred->error);
    free(deferred->flags);
    mutex_destroy(&deferred->mutex);
}

static void open_device(void *context)
{
    struct deferred_build *deferred = context;
    deferred->error = device_open(deferred->variants->device);
    deferred->is_busy = false;
}

static void build_wanted(void *context)
{
    struct deferred_build *deferred = context;
    deferred->error =
        variant_cache_choose(deferred->variants, &deferred->wanted, &(struct choice){0});
    deferred->is_busy = false;
}

/* The conditions point into the memory of a launch that will have ended. */
static bool copy_conditions(struct deferred_build *deferred, const struct conditions *conditions)
{
    const struct translation *translation = deferred->variants->translation;
    size_t facts = translation->fact_count;
    size_t parameters = translation->parameter_count;
    free(deferred->flags);
    deferred->flags = calloc(facts + parameters + 1, sizeof(bool));
    if (!deferred->flags) {
        return false;
    }
    deferred->wanted = *conditions;
    deferred->wanted.facts =
        facts > 0 ? memcpy(deferred->flags, conditions->facts, facts * sizeof(bool)) : NULL;
    deferred->wanted.marked =
        memcpy(deferred->flags + facts, conditions->marked, parameters * sizeof(bool));
    return true;
}

/* Opens the device if there are no conditions. Returns the error of the last work instead, if that
 * has ended in one. */
static struct bc2cl_error *start_unless_busy(struct deferred_build *deferred,
                                             const struct conditions *conditions)
{
    struct bc2cl_error *error = NULL;
    mutex_lock(&deferred->mutex);
    if (!deferred->is_busy) {
        error = deferred->error;
        deferred->error = NULL;
        deferred->is_busy = true;
        if (error || (conditions && !copy_conditions(deferred, conditions)) ||
            !background_start(&deferred->background, conditions ? build_wanted : open_device,
                              deferred)) {
            deferred->is_busy = false;
            error = error ? error : error_out_of_memory();
        }
    }
    mutex_unlock(&deferred->mutex);
    return error;
}

struct bc2cl_error *deferred_build_open(struct deferred_build *deferred, bool *is_pending)
{
    bool is_open = deferred->variants->device->is_open;
    struct bc2cl_error *error = is_open ? NULL : start_unless_busy(deferred, NULL);
    *is_pending = !is_open && !error;
    return error;
}

struct bc2cl_error *deferred_build_choose(struct deferred_build *deferred,
                                          const struct conditions *conditions,
                                          struct choice *choice, bool *is_pending)
{
    struct bc2cl_error *error = variant_cache_choose_built(deferred->variants, conditions, choice)
                                    ? NULL
                                    : start_unless_busy(deferred, conditions);
    *is_pending = !choice->build && !error;
    return error;
}
