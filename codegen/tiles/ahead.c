#include "codegen/tiles/ahead.h"

#include "codegen/ir/copy.h"
#include "codegen/passes/passes.h"
#include "support/text.h"

struct ahead ahead_create(struct group *group, const struct inner_loop *loop)
{
    const struct ir_function *body = group->body;
    return (struct ahead){
        .group = group,
        .loop = loop,
        .iteration = ir_int(&group->out, 0),
        .mask = ir_constant(group->out.function, IR_BOOL, true),
        .values = ARENA_ARRAY(body->arena, struct ir_value *, body->value_count),
        .masks = ARENA_ARRAY(body->arena, struct ir_value *, body->blocks.count),
    };
}

struct ahead ahead_copy(const struct ahead *other)
{
    const struct ir_function *body = other->group->body;
    struct ahead copy = *other;
    copy.values =
        arena_copy(body->arena, other->values, body->value_count * sizeof(struct ir_value *));
    copy.masks = ARENA_ARRAY(body->arena, struct ir_value *, body->blocks.count);
    return copy;
}

/* ---- Masks ---- */

struct ir_value *ahead_takes(struct ahead *ahead, const struct ir_block *from,
                             const struct ir_block *to)
{
    struct ir_builder *out = &ahead->group->out;
    struct ir_value *reaches = ahead_reaches(ahead, from);
    if (from->last->op != IR_BRANCH || from == ahead->loop->header)
        return reaches;
    struct ir_value *condition = ahead_value(ahead, ir_operand(from->last, 0));
    return ir_binary(out, IR_AND, reaches,
                     to == from->successors.items[0] ? condition
                                                     : ir_unary(out, IR_NOT, condition));
}

/* An iteration that would have left the loop earlier counts as reaching a block that always runs.
 * Such a loop is speculative in any case. */
struct ir_value *ahead_reaches(struct ahead *ahead, const struct ir_block *block)
{
    if (!ahead->loop || block->loop != ahead->loop->header || loop_always_runs(ahead->loop, block))
        return ahead->mask;
    struct ir_builder *out = &ahead->group->out;
    if (!ahead->masks[block->id]) {
        struct ir_value *reaches = ir_zero(out, IR_BOOL);
        VEC_EACH (predecessor, block->predecessors)
            reaches = ir_binary(out, IR_OR, reaches, ahead_takes(ahead, predecessor, block));
        ahead->masks[block->id] = reaches;
    }
    return ahead->masks[block->id];
}

/* ---- Values ---- */

static struct ir_value *buffer_end(struct ahead *ahead, const struct ir_memory *memory)
{
    struct ir_program *program = ahead->group->program;
    struct argument argument = {ARGUMENT_END, memory->argument.index};
    const struct ir_input *end = NULL;
    VEC_EACH (input, program->inputs) {
        if (input->argument.kind == argument.kind && input->argument.index == argument.index)
            end = input;
    }
    if (!end)
        end = ir_add_input(
            program, (struct ir_input){.name = text_format(program->arena, "%s_end", memory->name),
                                       .type = IR_INT,
                                       .argument = argument});
    return ir_input_value(ahead->group->out.function, end);
}

/* A load that is masked off takes element 0, which every buffer has, so that a thread's loads need
 * no branches and can all be under way at once. That would be a race if the array were written. */
static struct ir_value *load_ahead(struct ahead *ahead, const struct ir_value *load)
{
    struct ir_builder *out = &ahead->group->out;
    struct ir_value *index = ahead_value(ahead, ir_operand(load, 0));
    struct ir_value *mask = ahead_reaches(ahead, load->block);
    if (ahead->is_speculative)
        mask = ir_binary(out, IR_AND, mask,
                         ir_binary(out, IR_BELOW, index, buffer_end(ahead, load->memory)));
    if (!load->memory->written || ir_is_constant(mask, true))
        return ir_load(out, load->memory, ir_select(out, mask, index, ir_int(out, 0)));
    uint32_t variable = ir_new_variable(out->function);
    ir_set(out, variable, ir_zero(out, load->type));
    struct ir_block *after = group_if(ahead->group, mask);
    ir_set(out, variable, ir_load(out, load->memory, index));
    group_end_if(ahead->group, after);
    return ir_get(out, variable, load->type);
}

static struct ir_value *induction_ahead(struct ahead *ahead, const struct ir_value *phi)
{
    struct ir_builder *out = &ahead->group->out;
    struct ir_value *first = ahead_value(ahead, loop_first(ahead->loop, phi));
    struct ir_value *amount = ahead_value(ahead, induction_amount(phi));
    const struct ir_value *update = induction_update(phi);
    bool is_exact = update->exact && ir_is_constant(amount, 1) &&
                    ir_is_constant(ahead->mask, true) && !ahead->is_speculative;
    return (is_exact ? ir_exact : ir_binary)(out, update->op, first,
                                             ir_binary(out, IR_MUL, ahead->iteration, amount));
}

static struct ir_value *join_ahead(struct ahead *ahead, const struct ir_value *phi)
{
    struct ir_value *chosen = ahead_value(ahead, ir_operand(phi, 0));
    for (uint32_t i = 1; i < phi->operands.count; i++) {
        struct ir_value *taken = ahead_takes(ahead, phi->block->predecessors.items[i], phi->block);
        chosen =
            ir_select(&ahead->group->out, taken, ahead_value(ahead, ir_operand(phi, i)), chosen);
    }
    return chosen;
}

/* Under a mask the operands may be anything, so arithmetic may wrap, and a divisor may be zero. */
static struct ir_value *operation_ahead(struct ahead *ahead, const struct ir_value *value)
{
    struct ir_builder *out = &ahead->group->out;
    bool is_sure = !ahead->is_speculative && ir_is_constant(ahead->mask, true) &&
                   (!ahead->loop || !loop_has(ahead->loop, value) ||
                    loop_always_runs(ahead->loop, value->block));
    struct ir_value *copy = ir_copy_instruction(out->function, value);
    VEC_EACH (operand, value->operands)
        ir_add_operand(out, copy, ahead_value(ahead, operand));
    copy->exact &= is_sure;
    if (!is_sure && ir_is_integer(value->type) && (value->op == IR_DIV || value->op == IR_REM)) {
        struct ir_value *divisor = copy->operands.items[1];
        copy->operands.items[1] =
            ir_select(out, ir_binary(out, IR_EQ, divisor, ir_zero(out, value->type)),
                      ir_constant(out->function, value->type, 1), divisor);
    }
    ir_insert(out->block, NULL, copy);
    return copy;
}

static struct ir_value *compute(struct ahead *ahead, const struct ir_value *value)
{
    struct ir_function *function = ahead->group->out.function;
    switch (value->op) {
    case IR_CONSTANT: return ir_constant(function, value->type, value->bits);
    case IR_INPUT: return ir_input_value(function, value->input);
    case IR_GLOBAL_ID: return ahead->ids[value->index];
    case IR_LOAD: return load_ahead(ahead, value);
    case IR_PHI:
        return loop_carries(ahead->loop, value) ? induction_ahead(ahead, value)
                                                : join_ahead(ahead, value);
    default: return operation_ahead(ahead, value);
    }
}

struct ir_value *ahead_value(struct ahead *ahead, const struct ir_value *value)
{
    if (!ahead->values[value->id])
        ahead->values[value->id] = compute(ahead, value);
    return ahead->values[value->id];
}

struct ir_value *ahead_trips(struct ahead *ahead, int32_t most)
{
    struct ir_builder *out = &ahead->group->out;
    const struct ir_counted_loop *counted = &ahead->loop->counted;
    struct ir_value *start = ahead_value(ahead, counted->start);
    struct ir_value *limit = ahead_value(ahead, counted->limit);
    struct ir_value *low = counted->step > 0 ? start : limit;
    struct ir_value *high = counted->step > 0 ? limit : start;
    /* The distance is unsigned, and so is the shorter one that `most` leaves. */
    struct ir_value *distance = ir_binary(out, IR_SUB, high, low);
    struct ir_value *limited = ir_int(out, most - 1);
    bool is_inclusive = counted->op == IR_LE || counted->op == IR_GE;
    distance = ir_binary(out, IR_SUB, distance, ir_int(out, !is_inclusive));
    distance = ir_select(out, ir_binary(out, IR_BELOW, distance, limited), distance, limited);
    struct ir_value *step = ir_int(out, counted->step > 0 ? counted->step : -counted->step);
    struct ir_value *trips =
        ir_exact(out, IR_ADD, ir_exact(out, IR_DIV, distance, step), ir_int(out, 1));
    return ir_select(out, ir_binary(out, counted->op, start, limit), trips, ir_int(out, 0));
}
