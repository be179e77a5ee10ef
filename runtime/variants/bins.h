/* Which accumulators of a launch can have private bins. */
#ifndef RUNTIME_VARIANTS_BINS_H
#define RUNTIME_VARIANTS_BINS_H

#include <string.h>

#include "codegen/variant.h"

/* Those that fit. `numbers` is by parameter, as a survey takes them. */
struct private_bins bins_choose(const struct translation *translation, const int64_t *numbers,
                                bool has_lanes);

/* In all the copies together. */
int64_t bins_total(const struct private_bins *bins);

static inline bool bins_are_equal(const struct private_bins *left, const struct private_bins *right)
{
    return memcmp(left, right, sizeof *left) == 0;
}

#endif
