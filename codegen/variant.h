/* A translation at one launch: what can be proved about it, and OpenCL C that relies on that.
 *
 * Nothing here changes the translation, so any number of threads may call at once. */
#ifndef CODEGEN_VARIANT_H
#define CODEGEN_VARIANT_H

#include "codegen/translator.h"
#include "codegen/types/argument.h"
#include "codegen/types/lane_form.h"
#include "codegen/types/options.h"
#include "codegen/types/survey.h"

/* ---- Surveying a launch ---- */

/* Memory for surveys of one translation, for one thread at a time. NULL without memory. */
struct survey *survey_create(const struct translation *translation);
void survey_destroy(struct survey *survey);

/* Takes a few microseconds and allocates nothing. */
void survey_launch(struct survey *survey, const struct launch_values *values);

/* The accesses with the lowest and highest index in the last survey. */
struct outer_accesses survey_outer_accesses(const struct survey *survey, uint32_t parameter);

/* Surveys a made-up launch whose arrays are large enough, to show the code that usually runs. */
void survey_typical_launch(struct survey *survey);

/* ---- Generating code ---- */

struct kept_check {
    enum fault_kind kind;
    struct source_position position;
};

struct variant {
    const char *source;
    const char *kernel_name;
    const struct argument *arguments;
    uint32_t argument_count;
    size_t private_bytes;            /* in arrays, for each work-item */
    const struct kept_check *checks; /* one for each kind and line, outside try blocks */
    uint32_t check_count;
    const struct tile *tile;   /* or NULL */
    const char *tile_obstacle; /* if it was to have one, and has none */
    struct lane_form lane_form;
    uint32_t build_time; /* with lanes: a guess at a CPU driver's, in milliseconds */
    bool can_fault;
    bool keeps_calls;       /* its large functions are noinline */
    bool uses_wide_atomics; /* on 64 bits */
};

/* NULL without memory. The translation must outlive the variant. */
struct variant *variant_create(const struct translation *translation,
                               const struct variant_options *options);
/* As variant_create(), but with the facts of survey_typical_launch(), whatever facts the options
 * name. */
struct variant *variant_create_typical(const struct translation *translation,
                                       struct variant_options options);
void variant_destroy(struct variant *variant);

/* One work-item's share of scratch buffer `index`, in bytes; SIZE_MAX if it has no bound. */
size_t variant_scratch_share(const struct variant *variant, uint32_t index, const int32_t *sizes);

#endif
