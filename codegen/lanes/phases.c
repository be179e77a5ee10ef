/* Each phase is a copy of the body that is entered after its barrier, and left at all of them. What
 * lives across a barrier becomes a variable, which a phase fills on entry in one of three ways: it
 * computes the value again, or loads the group's, or loads the work-item's own. */
#include "codegen/lanes/phases.h"

#include "codegen/ir/build.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/liveness.h"
#include "codegen/ir/variables.h"
#include "codegen/lanes/loops.h"
#include "codegen/lanes/strides.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

enum { DEEPEST_RECOMPUTED = 6 };

struct analysis {
    ir_values barriers;
    ir_values *live; /* by the id of a barrier */
    const struct stride *strides;
    bool is_regular;
};

static bool is_barrier(const struct ir_value *value, const void *unused)
{
    (void)unused;
    return value->op == IR_BARRIER;
}

static bool is_anything(const struct ir_value *value, const void *unused)
{
    (void)value, (void)unused;
    return true;
}

/* The group's work-items are taken for lanes. */
static struct analysis analyse(struct ir_function *body)
{
    ir_unify_returns(body);
    regularise_loops(body);
    struct turns turns = turns_create(body);
    struct analysis analysis = {
        .strides = find_strides(body, &turns, LANES_IN_TURN, PARAMETERS_UNIFORM),
        .live = ir_live_across(body, &(struct ir_liveness_query){is_anything, is_barrier, NULL}),
        .is_regular = true,
    };
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op == IR_BARRIER) {
            VEC_PUSH(body->arena, analysis.barriers, value);
            analysis.is_regular &= turns_has_all_lanes(&turns, value->block);
        }
    }
    return analysis;
}

/* Whether a few quick instructions lead to it from ids and arguments. */
static bool is_recomputable(const struct ir_value *value, uint32_t depth)
{
    if (!value->block)
        return true;
    if (depth == 0 || !ir_has_trait(value, IR_PURE) || value->op == IR_BUILTIN ||
        value->op == IR_DIV || value->op == IR_REM)
        return false;
    VEC_EACH (operand, value->operands) {
        if (!is_recomputable(operand, depth - 1))
            return false;
    }
    return true;
}

/* Gives each value that lives across a barrier once. */
static ir_values crossing_values(const struct analysis *analysis, const struct ir_function *body)
{
    bool *listed = ARENA_ARRAY(body->arena, bool, body->value_count);
    ir_values crossing = {0};
    VEC_EACH (barrier, analysis->barriers) {
        VEC_EACH (value, analysis->live[barrier->id]) {
            if (!listed[value->id])
                VEC_PUSH(body->arena, crossing, value);
            listed[value->id] = true;
        }
    }
    return crossing;
}

/* The instructions that can be reached from this one without passing a barrier. */
static uint32_t size_from(const struct ir_function *body, struct ir_value *start)
{
    bool *seen = ARENA_ARRAY(body->arena, bool, body->blocks.count);
    uint32_t size = 0;
    ir_values work = {0};
    VEC_PUSH(body->arena, work, start);
    VEC_EACH (value, work) {
        for (; value->next && value->op != IR_BARRIER; value = value->next)
            size++;
        if (value->next)
            continue;
        VEC_EACH (successor, value->block->successors) {
            if (!seen[successor->id])
                VEC_PUSH(body->arena, work, successor->first);
            seen[successor->id] = true;
        }
    }
    return size;
}

struct barrier_outlook phases_survey(struct ir_function *body)
{
    struct analysis analysis = analyse(body);
    uint32_t size = size_from(body, body->blocks.items[0]->first);
    VEC_EACH (barrier, analysis.barriers)
        size += size_from(body, barrier->next);
    return (struct barrier_outlook){analysis.is_regular,
                                    crossing_values(&analysis, body).count * sizeof(int64_t), size};
}

/* ---- Cutting ---- */

/* How a value gets across barriers. With no memories it is computed again. */
struct crossing {
    uint32_t variable;
    struct handover memories; /* for a work-item's own value, both are one array */
    const struct ir_value *recipe;
};

struct cut {
    struct ir_program *program;
    struct ir_function *body;
    struct analysis analysis;
    struct crossing *crossings; /* by value id */
    struct phases phases;
};

/* A copy of the value and all its operands, which stays as it is when the body changes. Without a
 * block to put it in, it is only such a record. */
static struct ir_value *copy_tree(struct ir_function *function, struct ir_block *block,
                                  const struct ir_value *value)
{
    if (value->op == IR_CONSTANT)
        return ir_constant(function, value->type, value->bits);
    if (value->op == IR_INPUT)
        return ir_input_value(function, value->input);
    struct ir_value *copy = ir_copy_instruction(function, value);
    VEC_EACH (operand, value->operands)
        VEC_PUSH(function->arena, copy->operands, copy_tree(function, block, operand));
    if (block)
        ir_insert(block, NULL, copy);
    return copy;
}

static const struct ir_memory *declare(struct cut *cut, const char *prefix,
                                       const struct ir_value *value, uint32_t length)
{
    const char *name =
        text_format(cut->program->arena, "%s_%s", prefix, value->name ? value->name : "value");
    return ir_declare_private(cut->program, name, ir_letter_of(ir_stored_type(value->type)),
                              (struct ir_extent){.constant = length});
}

static struct crossing plan_crossing(struct cut *cut, const struct ir_value *value, uint32_t places)
{
    struct crossing crossing = {.variable = ir_new_variable(cut->body)};
    /* A variant may hide from the analysis what it found out about the kernel. */
    bool is_shared =
        cut->analysis.is_regular && stride_is_uniform(cut->analysis.strides[value->id]);
    if (is_recomputable(value, DEEPEST_RECOMPUTED)) {
        crossing.recipe = copy_tree(cut->body, NULL, value);
    } else if (is_shared) {
        crossing.memories =
            (struct handover){declare(cut, "group", value, 1), declare(cut, "next", value, 1)};
        VEC_PUSH(cut->program->arena, cut->phases.handovers, crossing.memories);
    } else {
        crossing.memories.now = crossing.memories.next = declare(cut, "each", value, places);
    }
    return crossing;
}

static struct ir_value *place_in(struct ir_builder *out, const struct crossing *crossing)
{
    return crossing->memories.now == crossing->memories.next
               ? ir_emit(out, IR_LANE, IR_INT, NULL, NULL)
               : ir_int(out, 0);
}

static void restore(const struct cut *cut, struct ir_builder *out, const struct ir_value *value)
{
    const struct crossing *crossing = &cut->crossings[value->id];
    struct ir_value *restored =
        crossing->recipe
            ? copy_tree(out->function, out->block, crossing->recipe)
            : ir_reload(out, crossing->memories.now, place_in(out, crossing), value->type);
    ir_set(out, crossing->variable, restored)->name = value->name;
}

static void save(const struct cut *cut, struct ir_builder *out, const struct ir_value *value)
{
    const struct crossing *crossing = &cut->crossings[value->id];
    if (crossing->recipe)
        return;
    struct ir_value *saved = ir_get(out, crossing->variable, value->type);
    ir_spill(out, crossing->memories.next, place_in(out, crossing), saved);
}

/* A value that the phase has not changed is where it belongs already. */
static void remove_idle_stores(const struct cut *cut, struct ir_function *phase)
{
    uint32_t first_of_ours = cut->phases.next->id;
    IR_EACH_IN_FUNCTION (value, phase) {
        const struct ir_value *stored = value->op == IR_STORE ? ir_operand(value, 1) : NULL;
        if (stored && stored->op == IR_LOAD && stored->memory == value->memory &&
            value->memory->id >= first_of_ours)
            ir_remove(value);
    }
}

/* Phase n > 0 follows barrier n - 1, which is the last thing in its block before a jump. */
static struct ir_function *make_phase(const struct cut *cut, uint32_t number)
{
    const struct analysis *analysis = &cut->analysis;
    struct ir_function *phase =
        ir_new_function(cut->program->arena, text_format(cut->program->arena, "phase_%u", number));
    phase->position =
        number > 0 ? analysis->barriers.items[number - 1]->position : cut->body->position;
    phase->variable_count = cut->body->variable_count;
    struct ir_builder entry = ir_build_block(phase);
    struct ir_block *start = ir_copy_body(phase, cut->body, (ir_values){0});
    struct ir_block *const *copies = phase->blocks.items + 1;

    for (uint32_t i = 0; i < analysis->barriers.count; i++) {
        const struct ir_value *barrier = analysis->barriers.items[i];
        struct ir_builder out = {.function = phase, .block = copies[barrier->block->id]};
        if (i + 1 == number) {
            start = out.block->successors.items[0];
            VEC_EACH (value, analysis->live[barrier->id])
                restore(cut, &entry, value);
        }
        ir_remove_terminator(out.block);
        ir_remove(out.block->last);
        VEC_EACH (value, analysis->live[barrier->id])
            save(cut, &out, value);
        ir_store(&out, cut->phases.next, ir_int(&out, 0), ir_int(&out, i + 1));
        ir_end(&out, IR_RETURN);
    }
    ir_jump(&entry, start);
    ir_promote_variables(phase);
    simplify_function(phase);
    remove_idle_stores(cut, phase);
    return phase;
}

static void mark_ends(const struct cut *cut)
{
    IR_EACH_IN_FUNCTION (value, cut->body) {
        struct ir_builder builder = ir_build_before(cut->body, value);
        if (value->op == IR_UNWIND)
            ir_store(&builder, cut->phases.failed, ir_int(&builder, 0), ir_int(&builder, 1));
    }
    VEC_EACH (barrier, cut->analysis.barriers) {
        struct ir_builder builder = {.function = cut->body, .block = barrier->block};
        ir_jump(&builder, ir_split_block(cut->body, barrier->next));
    }
    ir_analyse_flow(cut->body);
}

struct phases phases_cut(struct ir_program *program, struct ir_function *body, uint32_t places)
{
    const struct ir_extent one = {.constant = 1};
    struct cut cut = {program, body, analyse(body), .crossings = NULL};
    cut.crossings = ARENA_ARRAY(program->arena, struct crossing, body->value_count);
    cut.phases.next = ir_declare_private(program, "next_phase", 'I', one);
    cut.phases.failed = ir_declare_private(program, "group_failed", 'I', one);

    ir_values crossing = crossing_values(&cut.analysis, body);
    VEC_EACH (value, crossing)
        cut.crossings[value->id] = plan_crossing(&cut, value, places);
    uint32_t *numbers = ARENA_ARRAY(program->arena, uint32_t, body->value_count);
    VEC_EACH (value, crossing)
        numbers[value->id] = cut.crossings[value->id].variable + 1;
    ir_route_through_variables(body, numbers);
    mark_ends(&cut);
    for (uint32_t number = 0; number <= cut.analysis.barriers.count; number++)
        VEC_PUSH(program->arena, cut.phases.functions, make_phase(&cut, number));
    return cut.phases;
}
