#include "runtime/variants/subject.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/numbers.h"
#include "support/vec.h"

/* A compiler might fold a maths function of a constant float differently from the device. */
static bool can_be_constant(const struct parameter *parameter)
{
    return (parameter->kind == PARAMETER_FIELD || parameter->kind == PARAMETER_LENGTH) &&
           parameter->type != 'F' && parameter->type != 'D';
}

static struct private_bins bins_for(const struct subject *subject,
                                    const struct tuner_launch *launch)
{
    return bins_choose(subject->variants->translation, launch->numbers,
                       launch->base->relies_on.lanes > 0);
}

void subject_take(struct subject *subject, const struct tuner_launch *launch)
{
    const struct translation *translation = subject->variants->translation;
    subject->base = launch->base;
    subject->allows_tiles = launch->allows_tiles;
    memcpy(subject->size, launch->size, sizeof subject->size);
    subject->bins = bins_for(subject, launch);
    subject->has_constants = false;
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        subject->fixed[i] &= can_be_constant(&translation->parameters[i]);
        subject->values[i] = subject->fixed[i] ? launch->numbers[i] : 0;
        subject->has_constants |= subject->fixed[i];
    }
}

bool subject_covers(const struct subject *subject, const struct tuner_launch *launch)
{
    struct private_bins bins = bins_for(subject, launch);
    bool same = launch->base == subject->base && bins_are_equal(&bins, &subject->bins) &&
                launch->allows_tiles == subject->allows_tiles;
    for (int i = 0; i < 3; i++) {
        same &= launch->size[i] < 2 * subject->size[i] && 2 * launch->size[i] > subject->size[i];
    }
    for (uint32_t i = 0; i < subject->variants->translation->parameter_count; i++) {
        same &= !subject->fixed[i] || subject->values[i] == launch->numbers[i];
    }
    return same;
}

/* The values are left out: a tuning suits others just as well, and is timed again before it is
 * believed. */
static struct cache_key key_of(const struct subject *subject)
{
    char text[160];
    struct cache_key program = subject->base->program->key;
    (void)snprintf(text, sizeof text,
                   "%" PRIx64 " %" PRIx64 " %d %d %" PRId64 " %" PRId64 " %" PRId64, program.high,
                   program.low, subject->has_constants, subject->bins.count > 0,
                   power_of_two_at_most(subject->size[0]), power_of_two_at_most(subject->size[1]),
                   power_of_two_at_most(subject->size[2]));
    const char *parts[] = {"tuning", BC2CL_VERSION, text};
    return cache_key_of(parts, COUNT_OF(parts));
}

bool subject_load_tuning(const struct subject *subject, struct tuning *tuning)
{
    size_t size = 0;
    unsigned char *bytes = cache_load(key_of(subject), &size);
    bool found = bytes && size == sizeof *tuning;
    if (found) {
        memcpy(tuning, bytes, size);
    }
    free(bytes);
    return found;
}

void subject_store_tuning(const struct subject *subject, struct tuning tuning)
{
    cache_store(key_of(subject), (const unsigned char *)&tuning, sizeof tuning);
}
