/* What a launch asks of a variant, and what a variant assumes of its launches. */
#ifndef RUNTIME_VARIANTS_CONDITIONS_H
#define RUNTIME_VARIANTS_CONDITIONS_H

#include "runtime/variants/bins.h"
#include "runtime/variants/tuning.h"

/* What is true of a launch, as far as a variant may depend on it. */
struct conditions {
    const bool *facts;
    /* For each parameter: whether the kernel must mark what it stores. NULL for all that can be. */
    const bool *marked;
    bool is_unflattened; /* as in variant_options; the sizes that follow are those of its rows */
    bool padded[3];
    uint32_t lanes;         /* that are worth having, or 0 if threads are not to run boxes */
    uint32_t group_size[3]; /* with lanes, as in variant_options */
    uint32_t tile;          /* that is worth having, as in variant_options */
    bool allows_tiles;
    bool windowed;        /* the arrays may be too large to be on the device whole */
    bool constant_memory; /* the constant buffers fit there */
    bool spills_local_memory;
    size_t private_limit;     /* in bytes, for each work-item */
    struct private_bins bins; /* that are worth having */
};

/* How a variant that relies on these runs until it is tuned. */
static inline struct tuning conditions_tuning(const struct conditions *conditions)
{
    return (struct tuning){.merge = conditions->bins.count > 0 ? ACCUMULATING_MERGE : 0};
}

static inline const struct sharing_outlook *
conditions_sharing(const struct conditions *conditions, const struct translation *translation)
{
    return &translation->sharing[conditions->is_unflattened];
}

/* The lanes that a variant has, which are fewer than its conditions offered if it declined them. */
static inline uint32_t variant_lanes(const struct variant *variant,
                                     const struct conditions *offered)
{
    return variant->lane_form.declined ? 1 : offered->lanes;
}

/* Whether a launch could need marks for the parameter. */
static inline bool parameter_can_be_marked(const struct parameter *parameter)
{
    return parameter_is_buffer(parameter) && parameter->written && parameter->space == SPACE_GLOBAL;
}

enum { REMEMBERED_FORMS = 16 };

/* The forms of grid in which a variant has lately run, and for which the driver has therefore
 * compiled it: see program_prepare_launch(). Threads share it. */
struct compiled_forms {
    _Atomic uint64_t forms[REMEMBERED_FORMS];
    _Atomic uint32_t count;
};

static inline void compiled_forms_add(struct compiled_forms *compiled, uint64_t form)
{
    compiled->forms[compiled->count++ % REMEMBERED_FORMS] = form;
}

static inline bool compiled_forms_have(const struct compiled_forms *compiled, uint64_t form)
{
    for (int i = 0; i < REMEMBERED_FORMS; i++) {
        if (compiled->forms[i] == form) {
            return true;
        }
    }
    return false;
}

#endif
