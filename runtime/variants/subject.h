/* The launches that a round of tuning is for: those with one variant, about one range, and the
 * scalars that have stayed the same. */
#ifndef RUNTIME_VARIANTS_SUBJECT_H
#define RUNTIME_VARIANTS_SUBJECT_H

#include "runtime/variants/variant_cache.h"

/* A launch, as far as tuning cares. */
struct tuner_launch {
    struct build *base;     /* what the variant cache chose */
    const int64_t *size;    /* of the range, in three dimensions */
    const int64_t *numbers; /* for each parameter, as a survey takes them */
    bool allows_tiles;
};

struct subject {
    const struct variant_cache *variants;
    struct build *base;
    int64_t size[3];
    bool *fixed; /* the parameters whose numbers must be `values` */
    int64_t *values;
    bool has_constants, allows_tiles;
    struct private_bins bins;
};

/* The caller has set `fixed` for the parameters that have been steady. */
void subject_take(struct subject *subject, const struct tuner_launch *launch);
bool subject_covers(const struct subject *subject, const struct tuner_launch *launch);

/* The winner of an earlier round, in the disk cache. It may be from any version. */
bool subject_load_tuning(const struct subject *subject, struct tuning *tuning);
void subject_store_tuning(const struct subject *subject, struct tuning tuning);

static inline bool subject_has_lanes(const struct subject *subject)
{
    return subject->base->relies_on.lanes > 0;
}

#endif
