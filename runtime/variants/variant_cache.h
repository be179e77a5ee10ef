/* The variants of one translation that have been built for one device, and the choice among them.
 * Thread-safe. */
#ifndef RUNTIME_VARIANTS_VARIANT_CACHE_H
#define RUNTIME_VARIANTS_VARIANT_CACHE_H

#include <stdatomic.h>

#include "runtime/opencl/calls.h"
#include "runtime/variants/conditions.h"

enum { MOST_BUILDS = 8 };

/* A variant and its program. Lasts as long as the variant cache. */
struct build {
    uint32_t number; /* below MOST_BUILDS, unless it is the tuner's or skips marked items */
    struct conditions relies_on;
    struct variant *variant;
    struct bc2cl_program *program;
    struct kernel_limits limits;
    int64_t generate_time, build_time;

    _Atomic int64_t inferior_time; /* time spent in launches that allowed a better variant */
    struct compiled_forms forms;
};

struct variant_cache {
    const struct translation *translation;
    struct device *device;
    enum check_level checks;
    size_t least_private_limit; /* that any launch has */
    uint32_t lanes;             /* that suit a large launch; 0 if no variant has lanes */
    uint32_t maths_lanes;
    bool may_decline_lanes;  /* as in variant_options */
    bool skips_marked_items; /* every variant here does */
    uint32_t first_number;   /* of its builds */
    struct mutex building;
    struct build *builds[MOST_BUILDS];
    _Atomic uint32_t count; /* raised once the build is in place, so choosing takes no lock */
};

struct choice {
    struct build *build;
    bool is_new;
    bool is_ideal; /* it makes use of all the conditions */
};

void variant_cache_init(struct variant_cache *variants, const struct translation *translation,
                        struct device *device, enum check_level checks, size_t least_private_limit);
/* Before any build: lets variants have lanes, if the translation and the device allow. `forced` is
 * their number at every launch, or 0. */
void variant_cache_use_lanes(struct variant_cache *variants, uint32_t forced);
/* Starts a cache of variants that skip marked items, and that compute as those of `usual` do. */
void variant_cache_init_skipping(struct variant_cache *variants, const struct variant_cache *usual,
                                 uint32_t first_number);
void variant_cache_release(struct variant_cache *variants);

/* Finds or builds a variant that is valid under the conditions. */
struct bc2cl_error *variant_cache_choose(struct variant_cache *variants,
                                         const struct conditions *conditions,
                                         struct choice *choice);

/* Only finds one, or leaves the choice empty. Returns false if the above would build. */
bool variant_cache_choose_built(struct variant_cache *variants, const struct conditions *conditions,
                                struct choice *choice);

/* Tells how long a launch took with this choice, so that an inferior variant is replaced. */
void variant_cache_charge(const struct choice *choice, int64_t time);

/* A build that the caller owns, and numbers. Of `tuning` only the options that never change a
 * result count. Fails if the variant's `build_time` is above the longest. */
struct bc2cl_error *build_create(const struct variant_cache *variants,
                                 const struct conditions *conditions,
                                 const struct variant_options *tuning, uint32_t longest_time,
                                 struct build **result);
void build_destroy(struct build *build);

#endif
