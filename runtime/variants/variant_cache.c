/* The first few launches that no variant serves each get one that is specialised for them. After
 * that comes one that relies on nothing, so conditions that keep changing cause only a few builds.
 *
 * A valid variant may still be an inferior one, if it was made for an unusual launch. It is kept
 * until it has run for as long as a build takes, and then a better one is built: waiting so can at
 * most double the cost of the best decision in hindsight. */
#include "runtime/variants/variant_cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/numbers.h"
#include "support/os/clock.h"

enum { MOST_SPECIALISED = 4 };
/* A build that came from the disk says nothing of what the next would take. */
#define LEAST_BUILD_TIME (100 * MILLISECOND)

/* PoCL walks every chain of calls, inlined or not, and takes seconds over so many instructions. */
enum { LARGEST_INLINED_SIZE = 100 * 1000 * 1000 };

void variant_cache_init(struct variant_cache *variants, const struct translation *translation,
                        struct device *device, enum check_level checks, size_t least_private_limit)
{
    *variants = (struct variant_cache){.translation = translation,
                                       .device = device,
                                       .checks = checks,
                                       .least_private_limit = least_private_limit};
    mutex_init(&variants->building);
}

/* Two registers for each value let the processor overlap their work. Vectors of ints are divided as
 * doubles. */
void variant_cache_use_lanes(struct variant_cache *variants, uint32_t forced)
{
    const struct lanes_outlook *outlook = &variants->translation->lanes;
    const struct device *device = variants->device;
    if (!outlook->possible || device->float_lanes < 2 || !device->info.has_double) {
        return;
    }
    int64_t suitable = (int64_t)device->float_lanes * (outlook->uses_wide_numbers ? 1 : 2);
    variants->lanes = (uint32_t)power_of_two_at_most(least(forced ? forced : suitable, MOST_LANES));
    /* Scalar code would compute a whole vector for each call of the driver's maths. */
    variants->may_decline_lanes = forced == 0 && !outlook->uses_inexact_maths;
    variants->maths_lanes =
        (uint32_t)power_of_two_at_most(least(forced > 1 ? forced : suitable, MOST_LANES));
}

void variant_cache_init_skipping(struct variant_cache *variants, const struct variant_cache *usual,
                                 uint32_t first_number)
{
    variant_cache_init(variants, usual->translation, usual->device, usual->checks,
                       usual->least_private_limit);
    variants->maths_lanes = usual->maths_lanes;
    variants->skips_marked_items = true;
    variants->first_number = first_number;
}

void build_destroy(struct build *build)
{
    bc2cl_program_destroy(build->program);
    if (build->variant) {
        variant_destroy(build->variant);
    }
    free(build);
}

void variant_cache_release(struct variant_cache *variants)
{
    for (uint32_t i = 0; i < variants->count; i++) {
        build_destroy(variants->builds[i]);
    }
    mutex_destroy(&variants->building);
}

/* ---- Building ---- */

/* Fast maths leaves out -cl-finite-math-only, under which a NaN could slip through a cast and past
 * an index check. */
static const char *maths_options(const struct variant_cache *variants)
{
    if (variants->translation->fast_math) {
        return "-cl-mad-enable -cl-no-signed-zeros";
    }
    return device_exact_options(variants->device);
}

enum { OPTIONS_SIZE = 128 };

/* Without -w, PoCL prints a count of the warnings to the process's standard error. */
static const char *compiler_options(const struct variant_cache *variants,
                                    const struct variant *variant, char buffer[OPTIONS_SIZE])
{
    const struct device *device = variants->device;
    bool is_plain =
        variant->keeps_calls && device->workarounds & WORKAROUND_NOINLINE_IN_HUGE_KERNELS;
    (void)snprintf(
        buffer, OPTIONS_SIZE, "-w %s%s%s%s", maths_options(variants),
        is_plain ? " -cl-nv-opt-level=0" : "", device->has_ptx_atomics ? " -DHAS_PTX_ATOMICS" : "",
        device->workarounds & WORKAROUND_NO_ADDED_BARRIERS ? " -DNO_ADDED_BARRIERS" : "");
    return buffer;
}

static struct bc2cl_error *generate_and_compile(const struct variant_cache *variants,
                                                const struct variant_options *tuning,
                                                uint32_t longest_time, struct build *build)
{
    const struct bc2cl_device *device = &variants->device->info;
    const struct conditions *conditions = &build->relies_on;
    workaround_set workarounds = variants->device->workarounds;
    struct variant_options options = {
        .facts = conditions->facts,
        .checks = variants->checks,
        .workarounds = workarounds,
        .sliced = true,
        .windowed = conditions->windowed,
        .constant_memory = conditions->constant_memory,
        .skips_marked_items = variants->skips_marked_items,
        .private_limit = conditions->private_limit,
        .marked = conditions->marked,
        .spilled_local_bytes =
            conditions->spills_local_memory ? (uint32_t)device->local_memory_size : 0,
        .lanes = conditions->lanes,
        .may_decline_lanes = tuning->may_decline_lanes,
        .maths_lanes = variants->maths_lanes,
        .unflattens = conditions->is_unflattened,
        .tile = conditions->tile,
        .fixed = tuning->fixed,
        .values = tuning->values,
        .bins = conditions->bins};
    memcpy(options.items, tuning->items, sizeof options.items);
    memcpy(options.group_size, conditions->group_size, sizeof options.group_size);
    memcpy(options.padded, conditions->padded, sizeof options.padded);

    if ((workarounds & WORKAROUND_NOINLINE_LARGE_FUNCTIONS) &&
        variants->translation->inlined_size > LARGEST_INLINED_SIZE) {
        return error_create(BC2CL_ERROR_BUILD,
                            "%s is too large for a CPU driver: with every call inlined it has more "
                            "than %d operations",
                            variants->translation->name, LARGEST_INLINED_SIZE);
    }

    int64_t start = clock_now();
    build->variant = variant_create(variants->translation, &options);
    build->generate_time = clock_now() - start;
    if (!build->variant) {
        return error_out_of_memory();
    }
    if (build->variant->build_time > longest_time) {
        return error_create(BC2CL_ERROR_BUILD, "%s would take too long to build",
                            variants->translation->name);
    }
    if (variants->skips_marked_items && !build->variant->can_fault) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "%s cannot skip work-items, since it has no side exit left",
                            variants->translation->name);
    }
    if (build->variant->uses_wide_atomics && !variants->device->has_wide_atomics) {
        return error_create(BC2CL_ERROR_BUILD,
                            "%s uses atomics on long or double, which %s does not support",
                            variants->translation->name, device->name);
    }
    variants->device->builds_begun++;
    struct bc2cl_error *error = bc2cl_program_build(
        device, build->variant->source,
        compiler_options(variants, build->variant, (char[OPTIONS_SIZE]){0}), &build->program);
    variants->device->builds_ended++;
    build->build_time = clock_now() - start - build->generate_time;
    return error ? error
                 : opencl_read_kernel_limits(build->program, build->variant->kernel_name,
                                             &build->limits);
}

struct bc2cl_error *build_create(const struct variant_cache *variants,
                                 const struct conditions *conditions,
                                 const struct variant_options *tuning, uint32_t longest_time,
                                 struct build **result)
{
    uint32_t fact_count = variants->translation->fact_count;
    uint32_t parameter_count = variants->translation->parameter_count;
    struct build *build = calloc(1, sizeof *build + (fact_count + parameter_count) * sizeof(bool));
    if (!build) {
        return error_out_of_memory();
    }
    bool *facts = (bool *)(build + 1);
    for (uint32_t i = 0; conditions->facts && i < fact_count; i++) {
        facts[i] = conditions->facts[i];
    }
    bool *marked = facts + fact_count;
    for (uint32_t i = 0; i < parameter_count; i++) {
        marked[i] = conditions->marked
                        ? conditions->marked[i]
                        : parameter_can_be_marked(&variants->translation->parameters[i]);
    }
    build->relies_on = *conditions;
    build->relies_on.facts = facts;
    build->relies_on.marked = marked;

    struct bc2cl_error *error = generate_and_compile(variants, tuning, longest_time, build);
    const struct tile *tile = !error && build->variant ? build->variant->tile : NULL;
    if (tile && (build->limits.max_group_size < tile_threads(tile) ||
                 build->limits.local_memory_size > variants->device->info.local_memory_size)) {
        struct conditions untiled = *conditions;
        untiled.tile = 0;
        build_destroy(build);
        return build_create(variants, &untiled, tuning, longest_time, result);
    }
    if (error) {
        build_destroy(build);
        return error;
    }

    *result = build;
    return NULL;
}

/* ---- Choosing ---- */

enum { INVALID = -1 };

/* A variant without lanes serves any launch. One with too few would too, but a large launch should
 * not have to run in scalars just because a small one came first. */
static bool has_fitting_lanes(const struct conditions *needs, const struct conditions *conditions)
{
    return needs->lanes == 0 ||
           (needs->lanes >= conditions->lanes &&
            memcmp(needs->group_size, conditions->group_size, sizeof needs->group_size) == 0);
}

/* A flat variant can run a range that has rows, though not with a tile chosen for those. */
static bool has_fitting_rows(const struct conditions *needs, const struct conditions *conditions)
{
    return needs->is_unflattened == conditions->is_unflattened ||
           (conditions->is_unflattened && needs->tile == 0);
}

/* How many of the conditions the build makes no use of, or INVALID if it needs one that is not met.
 */
static int64_t shortfall(const struct variant_cache *variants, const struct build *build,
                         const struct conditions *conditions)
{
    const struct conditions *needs = &build->relies_on;
    if (needs->constant_memory > conditions->constant_memory ||
        needs->spills_local_memory < conditions->spills_local_memory ||
        (needs->tile > 0 && !conditions->allows_tiles) || needs->windowed < conditions->windowed ||
        !has_fitting_lanes(needs, conditions) || !has_fitting_rows(needs, conditions) ||
        (needs->bins.count > 0 && !bins_are_equal(&needs->bins, &conditions->bins)) ||
        (needs->private_limit > conditions->private_limit &&
         build->variant->private_bytes > conditions->private_limit)) {
        return INVALID;
    }
    int64_t unused = conditions->constant_memory - needs->constant_memory +
                     (needs->lanes != conditions->lanes) + (needs->tile != conditions->tile) +
                     (needs->bins.count != conditions->bins.count) +
                     (needs->is_unflattened != conditions->is_unflattened) +
                     (needs->windowed != conditions->windowed) +
                     (needs->spills_local_memory != conditions->spills_local_memory);
    for (int i = 0; i < 3; i++) {
        if (conditions->padded[i] > needs->padded[i]) {
            return INVALID;
        }
        unused += needs->padded[i] - conditions->padded[i];
    }
    for (uint32_t i = 0; i < variants->translation->fact_count; i++) {
        if (needs->facts[i] > conditions->facts[i]) {
            return INVALID;
        }
        unused += conditions->facts[i] - needs->facts[i];
    }
    for (uint32_t i = 0; i < variants->translation->parameter_count; i++) {
        if (needs->marked[i] < conditions->marked[i]) {
            return INVALID;
        }
        unused += needs->marked[i] - conditions->marked[i];
    }
    return unused;
}

bool variant_cache_choose_built(struct variant_cache *variants, const struct conditions *conditions,
                                struct choice *choice)
{
    *choice = (struct choice){0};
    uint32_t count = variants->count;
    int64_t best = INT64_MAX;
    for (uint32_t i = 0; i < count && best > 0; i++) {
        int64_t unused = shortfall(variants, variants->builds[i], conditions);
        if (unused != INVALID && unused < best) {
            best = unused;
            *choice = (struct choice){.build = variants->builds[i], .is_ideal = unused == 0};
        }
    }
    if (!choice->build) {
        return false;
    }
    /* The last place is kept for the variant that relies on nothing, not even on whole arrays. */
    return choice->is_ideal || count >= MOST_BUILDS - 1 ||
           choice->build->inferior_time < greatest(choice->build->build_time, LEAST_BUILD_TIME);
}

static struct bc2cl_error *choose_new(struct variant_cache *variants,
                                      const struct conditions *conditions, struct choice *choice)
{
    struct build *inferior = choice->build;
    bool padded = !variants->translation->uses_group;
    bool is_last = variants->count == MOST_BUILDS - 1;
    const struct conditions none = {.marked = is_last ? NULL : conditions->marked,
                                    .padded = {padded, padded, padded},
                                    .lanes = padded ? variants->lanes : 0,
                                    .windowed = conditions->windowed || is_last,
                                    .spills_local_memory =
                                        conditions->spills_local_memory || (is_last && !padded),
                                    .private_limit = variants->least_private_limit};
    bool is_specialised = inferior || variants->count < MOST_SPECIALISED;

    const struct conditions *chosen = is_specialised ? conditions : &none;
    struct variant_options options = {.may_decline_lanes = variants->may_decline_lanes};
    memcpy(options.items, tuning_merges[conditions_tuning(chosen).merge].items,
           sizeof options.items);
    struct build *build = NULL;
    struct bc2cl_error *error = build_create(variants, chosen, &options, UINT32_MAX, &build);
    if (build) {
        build->number = variants->first_number + variants->count;
        variants->builds[variants->count] = build;
        variants->count++;
        *choice = (struct choice){.build = build, .is_new = true, .is_ideal = is_specialised};
    }
    if (!inferior) {
        return error;
    }
    inferior->inferior_time =
        error ? INT64_MIN : 0; /* if nothing better builds, it serves for good */
    bc2cl_error_destroy(error);
    return NULL;
}

struct bc2cl_error *variant_cache_choose(struct variant_cache *variants,
                                         const struct conditions *conditions, struct choice *choice)
{
    if (variant_cache_choose_built(variants, conditions, choice)) {
        return NULL;
    }
    mutex_lock(&variants->building);
    struct bc2cl_error *error = variant_cache_choose_built(variants, conditions, choice)
                                    ? NULL
                                    : choose_new(variants, conditions, choice);
    mutex_unlock(&variants->building);
    return error;
}

void variant_cache_charge(const struct choice *choice, int64_t time)
{
    if (!choice->is_ideal) {
        choice->build->inferior_time += time;
    }
}
