/* The second half of the pipeline: from a translation and what a launch allows to OpenCL C. The
 * work is done on a copy of the program, which is dropped once it has been printed. */
#include "codegen/variant.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/emit/emit.h"
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/validate.h"
#include "codegen/lanes/maths.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "codegen/translated.h"

struct generated {
    struct variant variant; /* first, so that one leads to the other */
    struct arena arena;
    scratch_list scratch;
};

struct generation {
    const struct translated *translated;
    const struct variant_options *options;
    struct generated *result;
    struct arena arena;
    struct ir_program *program;
    struct emitted emitted;
    scratch_list scratch;
    VEC(struct kept_check) checks;
};

static bool is_waived(const struct ir_value *value, enum check_level level)
{
    return value->op == IR_CHECK &&
           (level == CHECK_NOTHING ||
            (level == CHECK_DIVISORS && value->check->kind != FAULT_DIVISOR));
}

static void fix_scalars(const struct ir_program *program, const struct variant_options *options)
{
    VEC_EACH (input, program->inputs) {
        if (input->argument.kind != ARGUMENT_PARAMETER || !options->fixed[input->argument.index])
            continue;
        uint64_t bits = (uint64_t)options->values[input->argument.index];
        VEC_EACH (function, program->functions) {
            ir_replace(ir_input_value(function, input),
                       ir_constant(function, input->type,
                                   input->type == IR_FLOAT ? (uint32_t)bits : bits));
        }
    }
}

static void specialise(struct ir_program *program, const struct variant_options *options)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if ((value->fact && options->facts && options->facts[value->fact - 1]) ||
                is_waived(value, options->checks))
                rely_on_fact(function, value);
        }
    }
    if (options->fixed)
        fix_scalars(program, options);
    VEC_EACH (memory, program->memories) {
        if (memory->space == SPACE_CONSTANT && !options->constant_memory)
            memory->space = SPACE_GLOBAL;
    }
    simplify_program(program);
    ir_summarise_calls(program);
}

static void list_checks(struct generation *generation)
{
    struct map seen = {0};
    VEC_EACH (function, generation->program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op != IR_CHECK || !value->position)
                continue;
            const uintptr_t key[] = {value->check->kind, (uintptr_t)value->position->class_name,
                                     value->position->line};
            void **slot = map_slot(&generation->arena, &seen, key, sizeof key);
            if (!*slot)
                VEC_PUSH(&generation->arena, generation->checks,
                         (struct kept_check){value->check->kind, *value->position});
            *slot = value;
        }
    }
}

static void generate(void *context)
{
    struct generation *generation = context;
    const struct variant_options *options = generation->options;
    struct variant *variant = &generation->result->variant;
    struct ir_program *program = generation->program =
        ir_copy_program(&generation->arena, generation->translated->program);
    program->workarounds = options->workarounds;

    specialise(program, options);
    list_checks(generation);
    if (options->windowed)
        index_windows(program);
    if (options->lanes || merges_items(options))
        inline_uncaught(program);

    VEC_EACH (function, program->functions)
        expand_exceptions(function);
    prune_program(program);
    if (options->workarounds & WORKAROUND_HIDE_NEGATION)
        hide_negations(program);
    if (options->workarounds & WORKAROUND_HIDE_MATHS_ARGUMENTS)
        hide_maths_arguments(program);
    variant->can_fault = make_kernel(program, options, generation->translated->bounds.parameters);
    insert_fences(program);
    if (options->marked)
        mark_stores(program, options->marked);
    if (options->spilled_local_bytes > 0)
        spill_local_memory(program, options->spilled_local_bytes);
    if (options->maths_lanes > 1)
        maths_call_on_vectors(program, options->maths_lanes);
    link_routines(program);
    if (options->workarounds & WORKAROUND_HIDE_WRAPPING)
        protect_wrapping(program);

    /* A kernel with lanes has few private arrays, and one thread to a group. */
    variant->private_bytes = place_private_memory(
        program, options->lanes ? SIZE_MAX : options->private_limit, &generation->scratch);
    if ((options->workarounds & WORKAROUND_NOINLINE_LARGE_FUNCTIONS) && !options->lanes)
        detach_large_functions(program);

    prune_program(program);
    ir_assert_program_valid(program, "the last pass");
    generation->emitted = emit_program(program);
}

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
    result->variant.uses_double = emitted->uses_double;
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
    struct generation generation = {translation->internal, options, .result = result};
    bool done = arena_run(&generation.arena, generate, &generation) &&
                arena_run(&result->arena, keep_results, &generation);
    arena_release(&generation.arena);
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
