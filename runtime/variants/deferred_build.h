/* Prepares a device and builds a variant in the background, for launches whose host would rather do
 * the work itself than wait. Thread-safe. */
#ifndef RUNTIME_VARIANTS_DEFERRED_BUILD_H
#define RUNTIME_VARIANTS_DEFERRED_BUILD_H

#include "runtime/variants/background.h"
#include "runtime/variants/variant_cache.h"

struct deferred_build {
    struct variant_cache *variants;
    struct mutex mutex; /* guards the rest, which is the background's while it is busy */
    struct background background;
    _Atomic bool is_busy;
    struct conditions wanted;
    bool *flags;               /* what `wanted` points to */
    struct bc2cl_error *error; /* of the last work, until a launch has been given it */
};

/* The variant cache must outlive it. */
void deferred_build_init(struct deferred_build *deferred, struct variant_cache *variants);
/* Waits for the background. */
void deferred_build_release(struct deferred_build *deferred);

/* These two never wait for the driver. Where they would have to, they start the work and set
 * `is_pending`. If that work fails, a later call returns its error. */

/* As device_open(). */
struct bc2cl_error *deferred_build_open(struct deferred_build *deferred, bool *is_pending);
/* As variant_cache_choose(). An inferior variant serves while a better one is built. */
struct bc2cl_error *deferred_build_choose(struct deferred_build *deferred,
                                          const struct conditions *conditions,
                                          struct choice *choice, bool *is_pending);

#endif
