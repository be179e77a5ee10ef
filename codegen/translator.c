/* The first half of the pipeline: from classes and a shape to a program that is right for every
 * launch. codegen/variant.c has the second half. */
#include "codegen/translator.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/choices.h"
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/diagnostics/limits.h"
#include "codegen/doubles/doubles.h"
#include "codegen/initialisers/schedule.h"
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/print.h"
#include "codegen/objects/lower.h"
#include "codegen/outlook.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/races.h"
#include "codegen/translated.h"
#include "support/os/clock.h"

struct translator {
    struct arena arena;
    struct arena attempt; /* for all that depends on the shape, so that each run starts afresh */
    int64_t time_spent;
    struct loader loader;
    struct translator_options options;
    const struct shape *shape; /* during a run */
    enum translate_result result;
    VEC(struct field_key) wanted;
    VEC(class_id) uninitialised;
    uint8_t fitting_ranges;
    enum exit_policy exit_policy; /* anywhere, until it turns out that exits cannot serve */
    bool needs_jdk;               /* with one, they might have served */
    bool reaches_throw;           /* with exits, some path did */
    bool always_throws;           /* so it is not for its other exits that no work-item finishes */
    struct lowering_choices choices;
    struct problems problems;
    const char *report;
    struct translation translation;
    struct translated translated;
};

struct translator *translator_create(const struct class_source *source,
                                     const struct translator_options *options)
{
    size_t entry_size = strlen(options->entry) + 1;
    struct translator *translator = calloc(1, sizeof *translator + entry_size);
    if (!translator)
        return NULL;
    translator->attempt = arena_within(&translator->arena);
    translator->loader = (struct loader){&translator->arena, arena_within(&translator->arena),
                                         .source = *source, .options = &translator->options};
    translator->fitting_ranges = UINT8_MAX;
    translator->problems.arena = &translator->arena;
    translator->options = *options;
    translator->options.entry = memcpy(translator + 1, options->entry, entry_size);
    translator->options.room = options->room ? options->room : 1;
    uint64_t depth = options->recursion_limit ? options->recursion_limit : DEFAULT_RECURSION_LIMIT;
    depth *= translator->options.room;
    translator->options.recursion_limit = depth < INT32_MAX ? (uint32_t)depth : INT32_MAX;
    return translator;
}

void translator_destroy(struct translator *translator)
{
    if (!translator)
        return;
    arena_release(&translator->attempt);
    arena_release(&translator->loader.scratch);
    arena_release(&translator->arena);

    free(translator);
}

/* Gives NULL after adding a problem. */
static struct method *find_entry(struct translator *translator, struct class *kernel)
{
    const char *name = translator->options.entry;
    struct method *entry = class_resolve_method(&translator->loader, kernel, name, "()V");
    if (!entry->refusal && !(entry->member->access & ACC_STATIC) && !method_is_constructor(entry))
        return entry;
    const struct refusal *refusal = kernel->refusal;
    for (const struct class *class = kernel->super; class && !refusal; class = class->super)
        refusal = class->refusal;
    if (!refusal) {
        refusal = REFUSAL(&translator->arena, NO_ENTRY,
                          name_in_java(&translator->arena, kernel->name), name);
    }
    problems_add_at(&translator->problems, refusal, NULL);
    return NULL;
}

static bool asks_for_fast_math(const struct class *class)
{
    for (; class; class = class->super) {
        if (class->file && annotations_find(class->file->annotations, "Lbc2cl/FastMath;"))
            return true;
    }
    return false;
}

static void note_wanted(struct translator *translator, struct field_key field)
{
    VEC_EACH (known, translator->wanted) {
        if (field_keys_equal(&known, &field))
            return;
    }
    VEC_PUSH(&translator->arena, translator->wanted, field);
}

static bool uses_group(const struct ir_value *value)
{
    return ir_calls_builtin(value, BUILTIN_USES_GROUP) || value->op == IR_LOCAL_ID ||
           value->op == IR_GROUP_ID || value->op == IR_LOCAL_SIZE || value->op == IR_BARRIER ||
           (ir_uses_memory(value) && value->memory->space == SPACE_LOCAL);
}

static void summarise_uses(struct translation *translation, const struct lowered *lowered)
{
    VEC_EACH (function, lowered->program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            translation->uses_group |= uses_group(value);
            translation->throws |= value->op == IR_RAISE && !ir_is_exit(value);
            if (!ir_uses_memory(value) || value->memory->declared)
                continue;
            struct parameter *parameter = &lowered->parameters.items[value->memory->argument.index];
            parameter->read |= value->op != IR_STORE;
            parameter->written |= value->op != IR_LOAD;
            parameter->is_read_in_java |= value->memory->is_read_in_java;
        }
    }
}

static bool is_exact(const struct translator *translator, const struct ir_program *program)
{
    bool may_differ = translator->options.fast_math || program->invents_hashes ||
                      (translator->loader.meets_inexact_maths && calls_routine(program));
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function)
            may_differ |= value->op == IR_FOREIGN || ir_calls_builtin(value, BUILTIN_INEXACT_LANES);
    }
    return !may_differ;
}

static uint32_t find_inlined_size(const struct ir_program *program)
{
    uint64_t *sizes = ARENA_ARRAY(program->arena, uint64_t, program->functions.count);
    VEC_EACH (function, program->functions) {
        uint64_t size = 0;
        IR_EACH_IN_FUNCTION (value, function)
            size += value->op == IR_CALL ? sizes[value->callee->id] : 1;
        sizes[function->id] = size < UINT32_MAX ? size : UINT32_MAX;
    }
    return (uint32_t)sizes[program->root->id];
}

static bool has_launch_sizes(ir_sizes sizes)
{
    bool has_any = false;
    VEC_EACH (size, sizes)
        has_any |= size.allocation && !size.is_constant;
    return has_any;
}

static void optimise(struct translator *translator, struct lowered *lowered)
{
    struct ir_program *program = lowered->program;
    struct bounds *bounds = &translator->translated.bounds;
    *bounds = (struct bounds){
        .sizes = lowered->sizes,
        .parameters = lowered->parameters.items,
        .parameter_count = lowered->parameters.count,
    };
    outline_routines(program);
    remove_recursion(program, translator->options.recursion_limit, &lowered->faults);
    if (translator->options.lacks_double)
        inline_users_of_doubles(program);
    inline_plumbing(program);
    if (translator->options.lacks_double)
        remove_doubles(program, translator->options.fast_math, &lowered->faults,
                       &translator->problems);
    hoist_loop_limits(program);
    analyse_bounds(program, bounds);
    prune_program(program);
    check_barriers(program, &translator->problems);
    find_ordered_memories(program);
}

static void publish(struct translator *translator, const struct class *kernel,
                    struct lowered *lowered)
{
    struct translated *translated = &translator->translated;
    /* A driver's options hold for a whole program. Under fast maths only StrictMath calls routines,
     * and those need exact arithmetic. */
    lowered->program->fast_math = translator->options.fast_math && !calls_routine(lowered->program);
    translated->program = lowered->program;
    translated->faults = lowered->faults;
    translator->translation = (struct translation){
        .name =
            text_format(&translator->arena, "%s.%s", name_in_java(&translator->arena, kernel->name),
                        translator->options.entry),
        .parameters = lowered->parameters.items,
        .parameter_count = lowered->parameters.count,
        .tag_bits = lowered->faults.tag_bits,
        .fast_math = lowered->program->fast_math,
        .is_exact = is_exact(translator, lowered->program),
        .inlined_size = find_inlined_size(lowered->program),
        .has_launch_sizes = has_launch_sizes(lowered->sizes),
        .fact_count = translated->bounds.fact_count,
        .check_count = translated->bounds.check_count,
        .internal = translated,
    };
    summarise_uses(&translator->translation, lowered);
    translator->translation.races = find_races(&translator->loader, lowered);
    translator->translation.exits =
        classify_exits(lowered->program, &translated->faults, translator->translation.uses_group);
    classify_updates(lowered->program, lowered->parameters.items);
    survey_forms(lowered->program, &translator->translation);
}

static bool is_for_room(enum exit_kind kind)
{
    return kind == EXIT_LIMIT || kind == EXIT_HEAP;
}

/* A work-item that draws can run again only on the device. The fault record can stand in for exits
 * at the JDK's checks of arguments, but for no others. Gives whether there are others, and reports
 * them. */
static bool refuse_exits_with_draws(struct translator *translator, const struct analysis *analysis)
{
    const struct side_exits *exits = &translator->translation.exits;
    for (uint32_t i = 0; i < exits->count; i++) {
        enum exit_kind kind = exits->items[i].kind;
        if (kind == EXIT_THROW ? analysis->throws_outside_jdk : !is_for_room(kind))
            VEC_PUSH(translator->problems.arena, translator->problems.list,
                     exits->items[i].problem);
    }
    if (translator->problems.list.count > 0)
        problems_add_at(&translator->problems, FIXED_REFUSAL(DRAWS), NULL);
    return translator->problems.list.count > 0;
}

static enum translate_result translate(struct translator *translator);

/* Whatever would have been an exit is then a problem, and all of those are reported. */
static enum translate_result translate_without_exits(struct translator *translator,
                                                     const struct analysis *with_exits,
                                                     enum exit_policy policy)
{
    translator->needs_jdk = any_exit_needs_jdk(with_exits);
    translator->reaches_throw = any_path_throws(with_exits);
    translator->exit_policy = policy;
    translator->problems = (struct problems){.arena = &translator->arena};
    return translate(translator);
}

/* Whether no work-item would finish even if a device could do everything. The program then wants
 * its exception, and no refusal that blames a path which it may never take. */
static bool always_throws(const struct translator *translator, const struct analysis *without_exits)
{
    return translator->reaches_throw && without_exits->entry &&
           without_exits->problems.list.count < MOST_PROBLEMS &&
           !any_item_can_finish(without_exits);
}

static enum translate_result translate(struct translator *translator)
{
    struct loader *loader = &translator->loader;
    loader->kernel = translator->shape->nodes[SHAPE_KERNEL].type;
    loader->run++;
    struct class *kernel = class_of_id(loader, loader->kernel);
    translator->options.fast_math |= asks_for_fast_math(kernel);
    struct method *entry = find_entry(translator, kernel);
    if (!entry)
        return TRANSLATE_REFUSED;

    struct analysis *analysis =
        analyse_kernel(&translator->attempt, loader, translator->shape, entry,
                       translator->options.narrow_dimensions, translator->exit_policy);
    class_vector uninitialised = schedule_initialisers(analysis);
    translator->uninitialised.count = 0;
    VEC_EACH (class, uninitialised)
        VEC_PUSH(&translator->arena, translator->uninitialised, class->id);
    if (uninitialised.count > 0)
        return TRANSLATE_WANTS_INITIALISERS;
    translator->fitting_ranges = analysis->fitting_ranges;
    translator->wanted.count = 0;
    VEC_EACH (field, analysis->heap->wanted)
        note_wanted(translator, field);
    if (translator->wanted.count > 0)
        return TRANSLATE_WANTS_FIELDS;
    if (analysis->entry && !translator->always_throws && every_item_exits(analysis))
        return translate_without_exits(translator, analysis, EXITS_AT_THROWS);
    if (translator->exit_policy == EXITS_AT_THROWS && always_throws(translator, analysis)) {
        translator->always_throws = true;
        translator->exit_policy = EXITS_ANYWHERE;
        return translate(translator);
    }
    if (translator->exit_policy == EXITS_AT_THROWS && analysis->problems.list.count == 0)
        return translate_without_exits(translator, analysis, EXITS_FOR_ROOM);

    struct lowered lowered;
    bool is_lowered = analysis->entry && lower_kernel(analysis, translator->options.recursion_limit,
                                                      &translator->choices, &lowered);
    translator->problems = analysis->problems;
    if (!is_lowered && translator->exit_policy == EXITS_FOR_ROOM && analysis->heap->draws)
        problems_add_at(&translator->problems, FIXED_REFUSAL(DRAWS), NULL);
    if (!is_lowered)
        return TRANSLATE_REFUSED;
    optimise(translator, &lowered);
    if (revise_choices(&translator->choices, analysis, &lowered)) {
        translator->problems = (struct problems){.arena = &translator->arena};
        return translate(translator);
    }
    translator->fitting_ranges = analysis->fitting_ranges;
    if (translator->problems.list.count > 0)
        return TRANSLATE_REFUSED;
    publish(translator, kernel, &lowered);
    if (analysis->heap->draws && refuse_exits_with_draws(translator, analysis))
        return TRANSLATE_REFUSED;
    if (analysis->heap->draws && analysis->allows_exits && translator->translation.exits.count > 0)
        return translate_without_exits(translator, analysis, EXITS_FOR_ROOM);
    return TRANSLATE_DONE;
}

/* If a JDK might have opened a way through the kernel, its other problems might be mere exits.
 * Otherwise the want of one is beside the point. */
static void keep_deciding_problems(struct translator *translator)
{
    uint32_t kept = 0;
    VEC_EACH (problem, translator->problems.list) {
        if (problem.needs_jdk == translator->needs_jdk)
            translator->problems.list.items[kept++] = problem;
    }
    if (kept > 0)
        translator->problems.list.count = kept;
}

static void run(void *context)
{
    struct translator *translator = context;
    translator->result = translate(translator);
    keep_deciding_problems(translator);
    problems_condense(&translator->problems);
    translator->report = problems_report(&translator->problems);
}

static void report_excess(void *context)
{
    struct translator *translator = context;
    const struct refusal *refusal = limits_lift(&translator->arena);
    arena_release(&translator->attempt);
    translator->problems = (struct problems){.arena = &translator->arena};
    if (refusal)
        problems_add_at(&translator->problems, refusal, NULL);
    translator->report = problems_report(&translator->problems);
    translator->result = refusal ? TRANSLATE_REFUSED : TRANSLATE_OUT_OF_MEMORY;
}

enum translate_result translator_run(struct translator *translator, const struct shape *shape)
{
    struct arena *arena = &translator->arena;
    int64_t start = clock_work();
    translator->shape = shape;
    limits_impose(arena, translator->time_spent);
    bool ended = arena_run(arena, run, translator) || arena_run(arena, report_excess, translator);
    translator->time_spent += clock_work() - start;
    return ended ? translator->result : TRANSLATE_OUT_OF_MEMORY;
}

const struct field_key *translator_wanted_fields(const struct translator *translator,
                                                 uint32_t *count)
{
    *count = translator->wanted.count;
    return translator->wanted.items;
}

const class_id *translator_wanted_classes(const struct translator *translator, uint32_t *count)
{
    *count = translator->uninitialised.count;
    return translator->uninitialised.items;
}

uint8_t translator_fitting_ranges(const struct translator *translator)
{
    return translator->fitting_ranges;
}

const struct problem *translator_problems(const struct translator *translator, uint32_t *count)
{
    *count = translator->problems.list.count;
    return translator->problems.list.items;
}

const char *translator_report(const struct translator *translator)
{
    return translator->report;
}

const struct translation *translator_translation(const struct translator *translator)
{
    return &translator->translation;
}

bool translation_describe_fault(const struct translation *translation,
                                const struct fault_record *record, struct fault *fault)
{
    return faults_describe(&translation->internal->faults, record, fault);
}

char *translation_describe_text(const struct translation *translation, int32_t number,
                                int64_t operand)
{
    return faults_describe_text(&translation->internal->faults, number, operand);
}

struct listing {
    const struct ir_program *program;
    struct text text;
};

static void print_listing(void *context)
{
    struct listing *listing = context;
    ir_print_program(&listing->text, listing->program);
}

char *translation_print_ir(const struct translation *translation)
{
    struct arena arena = {0};
    struct listing listing = {translation->internal->program, {.arena = &arena}};
    char *text =
        arena_run(&arena, print_listing, &listing) ? strdup(text_string(&listing.text)) : NULL;
    arena_release(&arena);
    return text;
}
