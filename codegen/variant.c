/* The second half of the pipeline: from a translation and what a launch allows to OpenCL C. The
 * work is done on a copy of the program, which is dropped once it has been printed.
 *
 * A variant has one of five forms: scalar, rounds, merged, lanes or tiles. They differ in how
 * threads run work-items, and each has its list of passes below, between two lists that all of them
 * share. */
#include "codegen/variant.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/emit/emit.h"
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/validate.h"
#include "codegen/lanes/body.h"
#include "codegen/lanes/lanes.h"
#include "codegen/lanes/maths.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "codegen/passes/unflatten.h"
#include "codegen/tiles/tiles.h"
#include "codegen/translated.h"

struct generated {
    struct variant variant; /* first, so that a pointer to it converts to this struct */
    struct arena arena;
    scratch_list scratch;
};

struct generation {
    const struct translated *translated;
    const struct variant_options *options;
    const struct translation *translation;
    struct generated *result;
    struct arena *arena;
    struct ir_program *program;
    const struct ir_memory *record; /* for faults; NULL if nothing can throw */
    size_t private_bytes;
    const char *tile_obstacle;
    struct lane_form lane_form;
    uint32_t build_time;
    struct emitted emitted;
    scratch_list scratch;
    VEC(struct kept_check) checks;
};

static void list_checks(struct generation *generation)
{
    struct map seen = {0};
    VEC_EACH (function, generation->program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (!ir_check_of(value) || !value->position)
                continue;
            const uintptr_t key[] = {value->check->kind, (uintptr_t)value->position->class_name,
                                     value->position->line};
            if (map_add(generation->arena, &seen, key, sizeof key))
                VEC_PUSH(generation->arena, generation->checks,
                         (struct kept_check){value->check->kind, *value->position});
        }
    }
}

/* ---- The passes that the forms share ---- */

static void run_early_passes(struct generation *generation, struct ir_program *program,
                             const struct variant_options *options)
{
    rely_on_facts(program, options->facts, options->checks);
    if (options->unflattens)
        unflatten_range(program, generation->translation->row_width);
    if (options->fixed)
        fix_scalars(program, options->fixed, options->values);
    if (!options->constant_memory)
        avoid_constant_memory(program);
    simplify_program(program);
    ir_summarise_calls(program);
    list_checks(generation);
    if (options->windowed)
        index_windows(program);
    if (options->lanes || options->tile ||
        merges_items(options)) /* these forms need one flat function */
        inline_uncaught(program);
    if (options->lanes == 1)
        fold_checks_into_limits(program);
    if (program->items_wait)
        poll_for_exits(program);
    expand_all_exceptions(program);
    prune_program(program);
    if (options->workarounds & WORKAROUND_HIDE_NEGATION)
        hide_negations(program);
    if (options->workarounds & WORKAROUND_HIDE_MATHS_ARGUMENTS)
        hide_maths_arguments(program);
    generation->record = program->root->throws ? fault_record_of(program) : NULL;
}

/* In instructions. NVIDIA's driver takes two minutes over 290,000. */
enum { LARGEST_FULLY_INLINED = 100000 };

static bool detaches_functions(const struct translation *translation,
                               const struct variant_options *options)
{
    if (options->workarounds & WORKAROUND_NOINLINE_LARGE_FUNCTIONS)
        return !options->lanes;
    return options->workarounds & WORKAROUND_NOINLINE_IN_HUGE_KERNELS &&
           translation->inlined_size > LARGEST_FULLY_INLINED;
}

static void run_late_passes(struct generation *generation, struct ir_program *program,
                            const struct variant_options *options)
{
    finish_root(program);
    insert_fences(program);
    if (options->marked)
        mark_stores(program, options->marked);
    if (options->spilled_local_bytes > 0)
        spill_local_memory(program, options->spilled_local_bytes);
    if (options->maths_lanes > 1)
        maths_call_on_vectors(program, options->maths_lanes);
    link_routines(program);
    soften_floats(program);
    if (options->workarounds & WORKAROUND_HIDE_WRAPPING)
        protect_wrapping(program);
    if (options->workarounds & WORKAROUND_RESULTS_IN_ARRAYS)
        pass_results_in_arrays(program);
    /* With lanes, private arrays are small and a group is one thread, so they always fit. */
    generation->private_bytes = place_private_memory(
        program, options->lanes ? SIZE_MAX : options->private_limit, &generation->scratch);
    if (detaches_functions(generation->translation, options))
        detach_large_functions(program);
    prune_program(program);
}

/* ---- The passes of each form, which run between those ---- */

/* A thread runs one work-item. */
static void make_scalar(const struct generation *generation, struct ir_program *program,
                        const struct variant_options *options)
{
    if (options->sliced)
        offset_group_ids(program);
    if (generation->record)
        catch_in_new_root(program, generation->record);
    if (options->skips_marked_items && generation->record)
        skip_marked_items(program, generation->record);
    add_guards(program, options->padded, generation->record);
}

/* A thread runs one work-item, in a loop that holds the kernel's only barrier. */
static void make_rounds(const struct generation *generation, struct ir_program *program,
                        const struct variant_options *options)
{
    if (options->sliced)
        offset_group_ids(program);
    inline_barriers(program);
    run_in_rounds(program, generation->record);
    if (options->skips_marked_items && generation->record)
        skip_marked_items(program, generation->record);
    add_guards(program, options->padded, generation->record);
}

/* A thread runs several work-items, each on scalars. */
static void make_merged(const struct generation *generation, struct ir_program *program,
                        const struct variant_options *options)
{
    merge_items(program, options, generation->record);
    add_guards(program, NULL, generation->record);
}

/* A thread runs a box of work-items, with neighbours in the lanes of vectors. */
static void make_lanes(struct generation *generation, struct ir_program *program,
                       const struct variant_options *options)
{
    enum other_lanes others = body_flatten(program, generation->record, options->group_size[0] > 0);
    separate_private_memory(program, options);
    generation->lane_form = run_in_lanes(program, options, others);
    add_guards(program, NULL, generation->record);
}

/* The threads of a group work together, if the checks that are left allow. */
static void make_tiled(struct generation *generation, struct ir_program *program,
                       const struct variant_options *options)
{
    enum tile_form form = generation->translation->sharing[options->unflattens].tiles.form;
    const struct tile *tile = tile_numbered(form, options->tile);
    generation->tile_obstacle = make_tiles(program, tile, generation->record);
    if (generation->tile_obstacle) {
        make_scalar(generation, program, options);
        return;
    }
    if (options->sliced)
        offset_group_ids(program);
}

/* A work-item that throws must not leave its group waiting at a barrier. */
static bool needs_rounds(const struct generation *generation, const struct ir_program *program,
                         const struct variant_options *options)
{
    return program->root->has_barrier &&
           (generation->record || ((options->workarounds & WORKAROUND_UNCONDITIONAL_BARRIERS) &&
                                   !has_plain_barriers(program)));
}

static void run_passes(struct generation *generation, const struct variant_options *options)
{
    struct ir_program *program = generation->program =
        ir_copy_program(generation->arena, generation->translated->program);
    program->workarounds = options->workarounds;
    if (program->fast_math)
        program->workarounds &= ~(workaround_set)WORKAROUNDS_FOR_EXACT_FLOATS;

    run_early_passes(generation, program, options);
    if (options->lanes)
        make_lanes(generation, program, options);
    else if (options->tile)
        make_tiled(generation, program, options);
    else if (merges_items(options))
        make_merged(generation, program, options);
    else if (needs_rounds(generation, program, options))
        make_rounds(generation, program, options);
    else
        make_scalar(generation, program, options);
    run_late_passes(generation, program, options);
    ir_assert_program_valid(program, "the last pass");
    generation->build_time = options->lanes ? guess_build_time(program) : 0;
}

/* Starts again with one lane if that is likely to be faster, or saves most of a long build. */
static void reconsider_lanes(struct generation *generation)
{
    enum { LONGEST_BUILD = 3500 };
    enum lanes_declined declined = generation->lane_form.declined;
    if (!declined && generation->build_time <= LONGEST_BUILD)
        return;
    struct variant_options options = *generation->options;
    options.lanes = 1;
    struct generation scalar = {generation->translated, generation->options,
                                generation->translation, generation->result,
                                .arena = generation->arena};
    run_passes(&scalar, &options);
    if (declined || 2 * scalar.build_time < generation->build_time) {
        scalar.lane_form.is_sure = declined && generation->lane_form.is_sure;
        scalar.lane_form.obstacle = generation->lane_form.obstacle;
        *generation = scalar;
        generation->lane_form.declined = declined ? declined : LANES_WOULD_BUILD_LONG;
    }
}

static void generate(void *context)
{
    struct generation *generation = context;
    run_passes(generation, generation->options);
    if (generation->options->may_decline_lanes && generation->options->lanes > 1)
        reconsider_lanes(generation);
    generation->emitted = emit_program(generation->program);
}

/* ---- The result ---- */

/* Copies what the launcher needs into the variant's own memory. */
static void keep_results(void *context)
{
    const struct generation *generation = context;
    struct generated *result = generation->result;
    struct arena *arena = &result->arena;
    VEC(struct argument) arguments = {0};
    VEC_EACH (memory, generation->program->memories) {
        if (!memory->declared)
            VEC_PUSH(arena, arguments, memory->argument);
    }
    VEC_EACH (input, generation->program->inputs)
        VEC_PUSH(arena, arguments, input->argument);
    VEC_EACH (scratch, generation->scratch) {
        for (size_t i = 0; i < COUNT_OF(scratch.extent.sizes); i++) {
            const struct ir_input *size = scratch.extent.sizes[i];
            scratch.extent.sizes[i] =
                size ? generation->translated->bounds.sizes.items[size->argument.index].input
                     : NULL;
        }
        VEC_PUSH(arena, result->scratch, scratch);
    }
    const struct emitted *emitted = &generation->emitted;
    result->variant.source = arena_string(arena, emitted->source, strlen(emitted->source));
    result->variant.kernel_name =
        arena_string(arena, emitted->kernel_name, strlen(emitted->kernel_name));
    result->variant.private_bytes = generation->private_bytes;
    result->variant.tile = generation->program->tile;
    result->variant.tile_obstacle =
        generation->options->lanes ? generation->lane_form.obstacle : generation->tile_obstacle;
    result->variant.lane_form = generation->lane_form;
    result->variant.build_time = generation->build_time;
    result->variant.can_fault = generation->record != NULL;
    result->variant.keeps_calls = detaches_functions(generation->translation, generation->options);
    result->variant.uses_wide_atomics = emitted->uses_wide_atomics;
    result->variant.checks = arena_copy(arena, generation->checks.items,
                                        generation->checks.count * sizeof(struct kept_check));
    result->variant.check_count = generation->checks.count;
    result->variant.arguments = arguments.items;
    result->variant.argument_count = arguments.count;
}

struct variant *variant_create(const struct translation *translation,
                               const struct variant_options *options)
{
    struct generated *result = calloc(1, sizeof *result);
    if (!result)
        return NULL;
    struct arena arena = {0};
    struct generation generation = {translation->internal, options, translation, result,
                                    .arena = &arena};
    bool done = arena_run(&arena, generate, &generation) &&
                arena_run(&result->arena, keep_results, &generation);
    arena_release(&arena);
    if (done)
        return &result->variant;
    variant_destroy(&result->variant);
    return NULL;
}

struct variant *variant_create_typical(const struct translation *translation,
                                       struct variant_options options)
{
    struct survey *survey = survey_create(translation);
    if (!survey)
        return NULL;
    survey_typical_launch(survey);
    options.facts = survey->facts;
    struct variant *variant = variant_create(translation, &options);
    survey_destroy(survey);
    return variant;
}

void variant_destroy(struct variant *variant)
{
    struct generated *generated = (struct generated *)variant;
    if (generated)
        arena_release(&generated->arena);
    free(generated);
}

size_t variant_scratch_share(const struct variant *variant, uint32_t index, const int32_t *sizes)
{
    const struct scratch *scratch = &((const struct generated *)variant)->scratch.items[index];
    int32_t count = ir_extent_value(scratch->extent, sizes);
    return count == INT32_MAX ? SIZE_MAX : (size_t)(count ? count : 1) * scratch->element_size;
}
