#include "codegen/ir/build.h"

#include "codegen/ir/fold.h"

struct ir_builder ir_build_block(struct ir_function *function)
{
    return (struct ir_builder){.function = function, .block = ir_new_block(function)};
}

struct ir_builder ir_build_before(struct ir_function *function, struct ir_value *value)
{
    return (struct ir_builder){function, value->block, value, value->position};
}

struct ir_builder ir_build_after(struct ir_function *function, const struct ir_value *value)
{
    struct ir_value *next = value->block ? value->next : function->blocks.items[0]->first;
    while (next->op == IR_PHI || next->op == IR_RESULT || next->op == IR_THREW)
        next = next->next;
    return (struct ir_builder){function, next->block, next, value->position};
}

void ir_add_operand(struct ir_builder *builder, struct ir_value *value, struct ir_value *operand)
{
    VEC_PUSH(builder->function->arena, value->operands, operand);
}

struct ir_value *ir_emit(struct ir_builder *builder, enum ir_op op, enum ir_type type,
                         struct ir_value *first, struct ir_value *second)
{
    struct ir_value *value = ir_new_value(builder->function, op, type);
    value->position = builder->position;
    if (first)
        ir_add_operand(builder, value, first);
    if (first && second)
        ir_add_operand(builder, value, second);
    ir_insert(builder->block, builder->before, value);
    return value;
}

struct ir_value *ir_emit_indexed(struct ir_builder *builder, enum ir_op op, enum ir_type type,
                                 struct ir_value *operand, uint32_t index)
{
    struct ir_value *value = ir_emit(builder, op, type, operand, NULL);
    value->index = index;
    return value;
}

static struct ir_value *folded(struct ir_builder *builder, struct ir_value *value)
{
    struct ir_value *simpler = ir_fold(builder->function, value);
    if (simpler != value)
        ir_remove(value);
    return simpler;
}

struct ir_value *ir_int(struct ir_builder *builder, int64_t number)
{
    return ir_constant(builder->function, IR_INT, (uint64_t)number);
}

struct ir_value *ir_zero(struct ir_builder *builder, enum ir_type type)
{
    return ir_constant(builder->function, type, 0);
}

struct ir_value *ir_unary(struct ir_builder *builder, enum ir_op op, struct ir_value *operand)
{
    return folded(builder, ir_emit(builder, op, operand->type, operand, NULL));
}

struct ir_value *ir_binary(struct ir_builder *builder, enum ir_op op, struct ir_value *left,
                           struct ir_value *right)
{
    enum ir_type type =
        ir_is_comparison(op) ? ir_vector(IR_BOOL, ir_lane_count(left->type)) : left->type;
    return folded(builder, ir_emit(builder, op, type, left, right));
}

struct ir_value *ir_exact(struct ir_builder *builder, enum ir_op op, struct ir_value *left,
                          struct ir_value *right)
{
    struct ir_value *value = ir_emit(builder, op, left->type, left, right);
    value->exact = true;
    return folded(builder, value);
}

struct ir_value *ir_extent_size(struct ir_builder *builder, struct ir_extent extent)
{
    struct ir_value *product = ir_int(builder, (int64_t)extent.constant);
    for (size_t i = 0; i < COUNT_OF(extent.sizes); i++) {
        if (extent.sizes[i])
            product = ir_exact(builder, IR_MUL, product,
                               ir_input_value(builder->function, extent.sizes[i]));
    }
    return product;
}

struct ir_value *ir_convert(struct ir_builder *builder, enum ir_type type, struct ir_value *value)
{
    if (value->type == type)
        return value;
    return folded(builder, ir_emit(builder, IR_CONVERT, type, value, NULL));
}

struct ir_value *ir_as_stored(struct ir_builder *builder, char element, struct ir_value *value)
{
    if (parameter_type_size(element) >= sizeof(int32_t))
        return value;
    return ir_emit_indexed(builder, IR_NARROW, IR_INT, value,
                           element == 'Z' ? 'B' : (uint32_t)element);
}

struct ir_value *ir_select(struct ir_builder *builder, struct ir_value *condition,
                           struct ir_value *if_true, struct ir_value *if_false)
{
    struct ir_value *select = ir_emit(builder, IR_SELECT, if_true->type, condition, if_true);
    ir_add_operand(builder, select, if_false);
    return folded(builder, select);
}

struct ir_value *ir_updated(struct ir_builder *builder, enum ir_atomic atomic, struct ir_value *old,
                            struct ir_value *expected, struct ir_value *operand)
{
    static const enum ir_op ops[] = {
        [ATOMIC_ADD] = IR_ADD, [ATOMIC_SUB] = IR_SUB, [ATOMIC_MIN] = IR_MIN, [ATOMIC_MAX] = IR_MAX,
        [ATOMIC_AND] = IR_AND, [ATOMIC_OR] = IR_OR,   [ATOMIC_XOR] = IR_XOR,
    };
    static const enum builtin extremes[2][2] = {{BUILTIN_FLOAT_MIN, BUILTIN_FLOAT_MAX},
                                                {BUILTIN_DOUBLE_MIN, BUILTIN_DOUBLE_MAX}};
    if (atomic == ATOMIC_EXCHANGE)
        return operand;
    if (atomic == ATOMIC_COMPARE_EXCHANGE)
        return ir_select(builder, ir_binary(builder, IR_EQ, old, expected), operand, old);
    if (atomic == ATOMIC_ADD || ir_is_integer(old->type))
        return ir_binary(builder, ops[atomic], old, operand);
    return ir_call_builtin(builder, extremes[old->type == IR_DOUBLE][atomic == ATOMIC_MAX], old,
                           operand);
}

struct ir_value *ir_call_builtin(struct ir_builder *builder, enum builtin id,
                                 struct ir_value *first, struct ir_value *second)
{
    struct ir_value *call = ir_emit(builder, IR_BUILTIN, first->type, first, second);
    call->builtin = &ir_builtins[id];
    return call;
}

struct ir_value *ir_load(struct ir_builder *builder, const struct ir_memory *memory,
                         struct ir_value *index)
{
    struct ir_value *load = ir_emit(builder, IR_LOAD, ir_type_of(memory->element), index, NULL);
    load->memory = memory;
    return load;
}

void ir_store(struct ir_builder *builder, const struct ir_memory *memory, struct ir_value *index,
              struct ir_value *value)
{
    ir_emit(builder, IR_STORE, IR_VOID, index, value)->memory = memory;
}

void ir_spill(struct ir_builder *builder, const struct ir_memory *memory, struct ir_value *index,
              struct ir_value *value)
{
    ir_store(builder, memory, index, ir_convert(builder, ir_type_of(memory->element), value));
}

struct ir_value *ir_reload(struct ir_builder *builder, const struct ir_memory *memory,
                           struct ir_value *index, enum ir_type type)
{
    struct ir_value *stored = ir_load(builder, memory, index);
    return type == IR_BOOL ? ir_binary(builder, IR_NE, stored, ir_int(builder, 0)) : stored;
}

struct ir_value *ir_call(struct ir_builder *builder, struct ir_function *callee,
                         ir_values arguments, ir_values *results)
{
    struct ir_value *call = ir_emit(builder, IR_CALL, IR_VOID, NULL, NULL);
    call->callee = callee;
    VEC_EACH (argument, arguments)
        ir_add_operand(builder, call, argument);
    for (uint32_t i = 0; i < callee->results.count; i++) {
        VEC_PUSH(builder->function->arena, *results,
                 ir_emit_indexed(builder, IR_RESULT, callee->results.items[i], call, i));
    }
    return call;
}

void ir_raise(struct ir_builder *builder, struct ir_value *code, struct ir_value *first,
              struct ir_value *second)
{
    ir_add_operand(builder, ir_emit(builder, IR_RAISE, IR_VOID, code, first), second);
}

void ir_clear_pending(struct ir_builder *builder)
{
    ir_raise(builder, ir_int(builder, 0), ir_int(builder, 0), ir_int(builder, 0));
}

struct ir_value *ir_is_pending(struct ir_builder *builder)
{
    struct ir_value *code = ir_emit_indexed(builder, IR_PENDING, IR_INT, NULL, 0);
    return ir_binary(builder, IR_NE, code, ir_int(builder, 0));
}

uint32_t ir_new_variable(struct ir_function *function)
{
    return function->variable_count++;
}

struct ir_value *ir_get(struct ir_builder *builder, uint32_t variable, enum ir_type type)
{
    return ir_emit_indexed(builder, IR_GET, type, NULL, variable);
}

struct ir_value *ir_set(struct ir_builder *builder, uint32_t variable, struct ir_value *value)
{
    return ir_emit_indexed(builder, IR_SET, IR_VOID, value, variable);
}

void ir_end(struct ir_builder *builder, enum ir_op op)
{
    ir_emit(builder, op, IR_VOID, NULL, NULL);
}

void ir_jump(struct ir_builder *builder, struct ir_block *target)
{
    ir_end(builder, IR_JUMP);
    ir_add_edge(builder->function, builder->block, target);
}

void ir_branch(struct ir_builder *builder, struct ir_value *condition, struct ir_block *if_true,
               struct ir_block *if_false)
{
    if (if_true == if_false) {
        ir_jump(builder, if_true);
        return;
    }
    ir_emit(builder, IR_BRANCH, IR_VOID, condition, NULL);
    ir_add_edge(builder->function, builder->block, if_true);
    ir_add_edge(builder->function, builder->block, if_false);
}

void ir_branch_away(struct ir_builder *builder, struct ir_value *condition, struct ir_block *target)
{
    struct ir_block *otherwise = ir_new_block(builder->function);
    ir_branch(builder, condition, target, otherwise);
    builder->block = otherwise;
}

void ir_return_if(struct ir_builder *builder, struct ir_value *condition)
{
    struct ir_builder leave = ir_build_block(builder->function);
    ir_end(&leave, IR_RETURN);
    ir_branch_away(builder, condition, leave.block);
}

struct ir_loop ir_begin_loop(struct ir_builder *builder, struct ir_value *limit)
{
    return ir_begin_strided_loop(builder, ir_int(builder, 0), limit, ir_int(builder, 1));
}

struct ir_loop ir_begin_strided_loop(struct ir_builder *builder, struct ir_value *start,
                                     struct ir_value *limit, struct ir_value *step)
{
    struct ir_function *function = builder->function;
    struct ir_loop loop = {.step = step, .variable = ir_new_variable(function)};
    loop.header = ir_new_block(function);
    loop.exit = ir_new_block(function);
    struct ir_block *body = ir_new_block(function);
    ir_set(builder, loop.variable, start)->name = "i";
    ir_jump(builder, loop.header);
    builder->block = loop.header;
    loop.counter = ir_get(builder, loop.variable, IR_INT);
    ir_branch(builder, ir_binary(builder, IR_LT, loop.counter, limit), body, loop.exit);
    builder->block = body;
    return loop;
}

void ir_name_loop(struct ir_loop loop, const char *name)
{
    loop.header->predecessors.items[0]->last->previous->name = name;
}

void ir_end_loop(struct ir_builder *builder, struct ir_loop loop)
{
    ir_set(builder, loop.variable, ir_exact(builder, IR_ADD, loop.counter, loop.step));
    ir_jump(builder, loop.header);
    builder->block = loop.exit;
}
