/* Control flow for all lanes. An edge does not always jump: it leaves its lanes' mask and phi
 * operands in the target's variables, and control goes to the block whose turn is next.
 *
 *     if (c)                     then_lanes = active & c;  join_lanes = active & ~c;  x = a;
 *         x = b;          =>     if (any(then_lanes)) {
 *     else                           x = then_lanes ? b : x;  join_lanes |= then_lanes;
 *         x = a;                 }
 *
 * So when the lanes agree, the other side is skipped. Dominance is kept, and values need no phis.
 */
#include "codegen/lanes/widen.h"

#include "codegen/ir/copy.h"
#include "codegen/ir/variables.h"
#include "codegen/lanes/loops.h"
#include "codegen/passes/simplify.h"

/* A test of the mask costs about as much as this many instructions. */
enum { LARGEST_UNGUARDED = 6 };

struct control {
    struct widening widening;
    struct turns turns;
    struct ir_block **blocks; /* by the id of an original */
    /* Variables */
    uint32_t *phis;      /* by value id */
    uint32_t first_mask; /* one for each block: the lanes that wait there, and none once it runs */
    uint32_t active;     /* the lanes that are running */
};

static const struct turn *turn_of(const struct control *control, const struct ir_block *block)
{
    return &control->turns.of[block->id];
}

static enum ir_type kept_type(const struct control *control, const struct ir_value *value)
{
    const struct widening *widening = &control->widening;
    return ir_vector(value->type, widening->strides[value->id].varies ? widening->lanes : 1);
}

static struct ir_value *any_of(struct ir_builder *out, struct ir_value *mask)
{
    return ir_emit(out, IR_ANY_LANE, IR_BOOL, mask, NULL);
}

/* ---- Edges ---- */

/* Hands the lanes of the mask from one block to another. */
static void send(struct control *control, const struct ir_block *from, const struct ir_block *to,
                 struct ir_value *mask)
{
    struct widening *widening = &control->widening;
    struct ir_builder *out = &widening->out;
    bool joins = turns_waits_at(&control->turns, from, to);
    IR_EACH_PHI (phi, to) {
        const struct ir_value *operand = ir_operand(phi, ir_edge_index(from, to));
        uint32_t variable = control->phis[phi->id];
        struct ir_value *value = widening->strides[phi->id].varies ? as_vector(widening, operand)
                                                                   : widened(widening, operand);
        if (joins)
            value = ir_select(out, mask, value, ir_get(out, variable, value->type));
        ir_set(out, variable, value)->name = phi->name;
    }
    if (!turn_of(control, to)->gathers) {
        ir_set(out, control->active, mask)->name = "active";
        return;
    }
    uint32_t waiting = control->first_mask + to->id;
    ir_set(out, waiting,
           joins ? ir_binary(out, IR_OR, ir_get(out, waiting, mask->type), mask) : mask)
        ->name = joins ? "waiting" : NULL;
}

static void go_on(struct control *control, const struct ir_block *from, struct ir_block *target)
{
    ir_jump(&control->widening.out, control->blocks[turns_next(&control->turns, from, target)->id]);
}

static void take_edge(struct control *control, const struct ir_block *from, struct ir_block *to,
                      struct ir_value *mask)
{
    send(control, from, to, mask);
    go_on(control, from, to);
}

/* The active lanes that take this edge. */
static struct ir_value *lanes_on_edge(struct widening *widening, const struct ir_value *terminator,
                                      uint32_t edge)
{
    struct ir_builder *out = &widening->out;
    struct ir_value *operand = as_vector(widening, ir_operand(terminator, 0));
    struct ir_value *chosen = operand;
    bool is_rest = edge == (terminator->op == IR_BRANCH);
    if (terminator->op == IR_SWITCH) {
        chosen = ir_zero(out, widening->mask->type);
        VEC_EACH (one, *terminator->cases) {
            if ((one.successor == edge) == is_rest)
                continue;
            struct ir_value *key = ir_constant(out->function, operand->type, (uint64_t)one.key);
            chosen = ir_binary(out, IR_OR, chosen, ir_binary(out, IR_EQ, operand, key));
        }
    }
    return ir_binary(out, IR_AND, widening->mask, is_rest ? ir_unary(out, IR_NOT, chosen) : chosen);
}

static void end_uniformly(struct control *control, const struct ir_block *block)
{
    struct widening *widening = &control->widening;
    widen_instruction(widening, block->last);
    struct ir_block *end = widening->out.block;
    VEC_EACH (successor, block->successors) {
        widening->out.block = ir_new_block(widening->out.function);
        ir_add_edge(widening->out.function, end, widening->out.block);
        take_edge(control, block, successor, widening->mask);
    }
}

static void return_vectors(struct widening *widening, const struct ir_value *terminator)
{
    ir_values results = {0};
    VEC_EACH (result, terminator->operands)
        VEC_PUSH(widening->out.function->arena, results, as_vector(widening, result));
    widening->out.position = terminator->position;
    ir_emit(&widening->out, IR_RETURN, IR_VOID, NULL, NULL)->operands = results;
}

static void take_escapes(struct control *control, const struct ir_block *block)
{
    struct widening *widening = &control->widening;
    struct ir_builder *out = &widening->out;
    for (uint32_t edge = 0; edge < block->successors.count; edge++) {
        if (!turns_is_escape(&control->turns, block, edge))
            continue;
        struct ir_value *mask = lanes_on_edge(widening, block->last, edge);
        struct ir_block *escape = ir_new_block(out->function);
        ir_branch_away(out, any_of(out, mask), escape);
        struct ir_block *rest = out->block;
        out->block = escape;
        take_edge(control, block, block->successors.items[edge], mask);
        out->block = rest;
    }
}

static void end_divergently(struct control *control, const struct ir_block *block)
{
    struct widening *widening = &control->widening;
    take_escapes(control, block);
    bool splits = turns_splits(&control->turns, block);
    struct ir_block *first = NULL;
    for (uint32_t edge = 0; edge < block->successors.count; edge++) {
        struct ir_block *successor = block->successors.items[edge];
        if (turns_is_escape(&control->turns, block, edge))
            continue;
        send(control, block, successor,
             splits ? lanes_on_edge(widening, block->last, edge) : widening->mask);
        if (!first || turn_of(control, successor)->place < turn_of(control, first)->place)
            first = successor;
    }
    go_on(control, block, first);
}

/* ---- Blocks ---- */

/* Whether the block may as well run with no lanes. It must not then jump to one that counts on
 * having some. */
static bool needs_no_guard(const struct control *control, const struct ir_block *block)
{
    uint32_t size = 0;
    IR_EACH (value, block) {
        if (value != block->last && value->op != IR_PHI &&
            (!is_harmless(value) || ++size > LARGEST_UNGUARDED))
            return false;
    }
    VEC_EACH (successor, block->successors) {
        if (!turn_of(control, successor)->gathers)
            return false;
    }
    return true;
}

/* Clearing what has been read keeps a variable from seeming to live all round a loop. */
static struct ir_value *take(struct ir_builder *out, uint32_t variable, enum ir_type type)
{
    struct ir_value *value = ir_get(out, variable, type);
    ir_set(out, variable, ir_zero(out, type));
    return value;
}

static void begin_block(struct control *control, const struct ir_block *block)
{
    struct widening *widening = &control->widening;
    struct ir_builder *out = &widening->out;
    enum ir_type mask_type = ir_vector(IR_BOOL, widening->lanes);
    bool gathers = turn_of(control, block)->gathers;
    out->block = control->blocks[block->id];
    IR_EACH_PHI (phi, block) {
        widening->values[phi->id] =
            (gathers ? take : ir_get)(out, control->phis[phi->id], kept_type(control, phi));
    }
    widening->mask = gathers ? take(out, control->first_mask + block->id, mask_type)
                             : ir_get(out, control->active, mask_type);
    if (block->id == 0 || turns_has_all_lanes(&control->turns, block))
        widening->mask = ir_constant(out->function, mask_type, true);

    const struct ir_block *instead = gathers ? turns_next(&control->turns, block, NULL) : NULL;
    widening->may_be_idle = instead && needs_no_guard(control, block);
    if (instead && !widening->may_be_idle) {
        struct ir_block *body = ir_new_block(out->function);
        ir_branch(out, any_of(out, widening->mask), body, control->blocks[instead->id]);
        out->block = body;
    }
}

static void widen_block(struct control *control, const struct ir_block *block)
{
    begin_block(control, block);
    IR_EACH (value, block) {
        if (value->op != IR_PHI && value != block->last)
            control->widening.values[value->id] = widen_instruction(&control->widening, value);
    }
    if (block->last->op == IR_RETURN)
        return_vectors(&control->widening, block->last);
    else if (turn_of(control, block)->diverges)
        end_divergently(control, block);
    else
        end_uniformly(control, block);
}

static void make_room(struct control *control, const struct ir_function *original)
{
    struct ir_function *function = control->widening.out.function;
    struct arena *arena = function->arena;
    control->widening.values = ARENA_ARRAY(arena, struct ir_value *, original->value_count);
    control->blocks = ARENA_ARRAY(arena, struct ir_block *, original->blocks.count);
    control->phis = ARENA_ARRAY(arena, uint32_t, original->value_count);
    VEC_EACH (parameter, original->parameters) {
        control->widening.values[parameter->id] =
            ir_add_parameter(function, kept_type(control, parameter), parameter->name);
    }
    VEC_EACH (type, original->results)
        VEC_PUSH(arena, function->results, ir_vector(type, control->widening.lanes));
    VEC_EACH (block, original->blocks) {
        control->blocks[block->id] = ir_new_block(function);
        IR_EACH_PHI (phi, block)
            control->phis[phi->id] = ir_new_variable(function);
    }
    control->active = ir_new_variable(function);
    control->first_mask = function->variable_count;
    function->variable_count += original->blocks.count;
}

struct ir_function *widen_function(struct ir_program *program, struct ir_function *original,
                                   uint32_t lanes, enum parameter_form form)
{
    ir_unify_returns(original);
    regularise_loops(original);
    struct ir_function *function = ir_new_function(program->arena, original->name);
    function->owner = original->owner;
    function->position = original->position;
    struct control control = {{program, lanes, .out = {.function = function}},
                              .turns = turns_create(original)};
    control.widening.strides = find_strides(original, &control.turns, LANES_AT_ONCE, form);
    make_room(&control, original);
    VEC_EACH (block, control.turns.order)
        widen_block(&control, block);
    ir_promote_variables(function);
    simplify_function(function);
    return function;
}
