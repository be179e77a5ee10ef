/* One instruction for all the active lanes: on scalars where their values are regular, on vectors
 * where they vary, and lane by lane where there is no such operation on vectors. */
#include "codegen/ir/copy.h"
#include "codegen/lanes/widen.h"

static enum ir_type vector_type(const struct widening *widening, enum ir_type element)
{
    return ir_vector(element, widening->lanes);
}

static struct ir_value *everywhere(const struct widening *widening, enum ir_type element,
                                   uint64_t bits)
{
    return ir_constant(widening->out.function, vector_type(widening, element), bits);
}

static bool is_uniform(const struct widening *widening, const struct ir_value *value)
{
    return stride_is_uniform(widening->strides[value->id]);
}

struct ir_value *widened(struct widening *widening, const struct ir_value *value)
{
    if (value->op == IR_CONSTANT)
        return ir_constant(widening->out.function, value->type, value->bits);
    if (value->op == IR_INPUT)
        return ir_input_value(widening->out.function, value->input);
    return widening->values[value->id];
}

/* 0, step, 2 * step... */
static struct ir_value *steps_of(struct widening *widening, int32_t step)
{
    struct ir_builder *out = &widening->out;
    return ir_binary(out, IR_MUL, ir_emit(out, IR_LANE, vector_type(widening, IR_INT), NULL, NULL),
                     everywhere(widening, IR_INT, (uint64_t)step));
}

struct ir_value *as_vector(struct widening *widening, const struct ir_value *value)
{
    struct ir_builder *out = &widening->out;
    struct ir_value *first = widened(widening, value);
    struct stride stride = widening->strides[value->id];
    if (stride.varies)
        return first;
    if (value->type == IR_BOOL)
        return ir_select(out, first, everywhere(widening, IR_BOOL, true),
                         everywhere(widening, IR_BOOL, false));
    struct ir_value *all = ir_emit(out, IR_SPLAT, vector_type(widening, value->type), first, NULL);
    if (stride.step == 0)
        return all;
    /* The ids of work-items that exist do not wrap. */
    bool is_id = value->op == IR_ADD && value->exact && ir_operand(value, 1)->op == IR_LANE &&
                 is_uniform(widening, ir_operand(value, 0)) && ir_is_constant(widening->mask, true);
    return (is_id ? ir_exact : ir_binary)(out, IR_ADD, steps_of(widening, stride.step), all);
}

/* With no operands yet. */
static struct ir_value *copy_as(struct widening *widening, const struct ir_value *value,
                                enum ir_type type)
{
    struct ir_value *copy = ir_copy_instruction(widening->out.function, value);
    copy->type = type;
    return copy;
}

static struct ir_value *append(struct widening *widening, struct ir_value *value)
{
    ir_insert(widening->out.block, NULL, value);
    return value;
}

/* ---- Arithmetic ---- */

static struct ir_value *on_scalars(struct widening *widening, const struct ir_value *value)
{
    if (value->op == IR_LANE)
        return ir_int(&widening->out, 0);
    struct ir_value *copy = copy_as(widening, value, value->type);
    bool is_anyones = !widening->may_be_idle;
    VEC_EACH (operand, value->operands) {
        ir_add_operand(&widening->out, copy, widened(widening, operand));
        is_anyones &= is_uniform(widening, operand);
    }
    /* What is known of the arithmetic only holds for lanes that get here. */
    copy->exact &= is_anyones || ir_is_constant(widening->mask, true);
    return append(widening, copy);
}

static struct ir_value *vector_operand(struct widening *widening, const struct ir_value *value,
                                       uint32_t index)
{
    const struct ir_value *operand = ir_operand(value, index);
    bool is_distance = index == 1 && value->op >= IR_SHL && value->op <= IR_USHR;
    bool is_condition = index == 0 && value->op == IR_SELECT;
    if ((is_distance || is_condition) && is_uniform(widening, operand))
        return widened(widening, operand);
    struct ir_value *vector = as_vector(widening, operand);
    return is_distance ? ir_convert(&widening->out, vector_type(widening, value->type), vector)
                       : vector;
}

static struct ir_value *on_vectors(struct widening *widening, const struct ir_value *value)
{
    struct ir_value *copy = copy_as(widening, value, vector_type(widening, value->type));
    copy->exact = false;
    for (uint32_t i = 0; i < value->operands.count; i++)
        ir_add_operand(&widening->out, copy, vector_operand(widening, value, i));
    return append(widening, copy);
}

/* ---- Memory ---- */

/* `first` is the offset or the first index. `values` is NULL for a load. */
static struct ir_value *emit_access(struct widening *widening, const struct ir_memory *memory,
                                    struct ir_value *first, struct ir_value *indices,
                                    struct ir_value *values, struct ir_value *mask)
{
    static const enum ir_op ops[2][2] = {{IR_LOAD_LANES, IR_STORE_LANES}, {IR_GATHER, IR_SCATTER}};
    enum ir_type type = values ? IR_VOID : vector_type(widening, ir_type_of(memory->element));
    struct ir_value *access =
        ir_emit(&widening->out, ops[indices != NULL][values != NULL], type, first, indices);
    if (values)
        ir_add_operand(&widening->out, access, values);
    ir_add_operand(&widening->out, access, mask);
    access->memory = memory;
    return access;
}

static struct ir_value *load_spaced(struct widening *widening, const struct ir_memory *memory,
                                    struct ir_value *first, int32_t step)
{
    struct ir_builder *out = &widening->out;
    enum ir_type type = vector_type(widening, ir_type_of(memory->element));
    struct ir_value *load = ir_emit(out, IR_LOAD_SPACED, type, first, ir_int(out, step));
    ir_add_operand(out, load, widening->mask);
    load->memory = memory;
    return load;
}

/* A whole row of an interleaved memory is there if one of its elements is, and no other thread sees
 * it. So idle lanes may read it, and write back what they read. */
static struct ir_value *access_own_row(struct widening *widening, const struct ir_memory *memory,
                                       struct ir_value *first, struct ir_value *values)
{
    struct ir_value *all = everywhere(widening, IR_BOOL, true);
    struct ir_value *row = emit_access(widening, memory, first, NULL, NULL, all);
    if (!values)
        return row;
    return emit_access(widening, memory, first, NULL,
                       ir_select(&widening->out, widening->mask, values, row), all);
}

/* Moves the uniform terms of an index to the offset. What is left often stays the same all through
 * a loop, and so does the test of whether it is consecutive. */
static struct ir_value *split_index(struct widening *widening, const struct ir_value *index,
                                    struct ir_value **offset)
{
    struct stride stride = widening->strides[index->id];
    if (!stride.varies) {
        *offset = ir_binary(&widening->out, IR_ADD, *offset, widened(widening, index));
        return steps_of(widening, stride.step);
    }
    while (index->op == IR_ADD) {
        uint32_t side = is_uniform(widening, ir_operand(index, 1));
        if (!is_uniform(widening, ir_operand(index, side)))
            break;
        *offset =
            ir_binary(&widening->out, IR_ADD, *offset, widened(widening, ir_operand(index, side)));
        index = ir_operand(index, !side);
    }
    return as_vector(widening, index);
}

static struct ir_value *on_memory(struct widening *widening, const struct ir_value *value)
{
    const struct ir_value *index = ir_operand(value, 0);
    struct stride stride = widening->strides[index->id];
    struct ir_value *values =
        value->op == IR_STORE ? as_vector(widening, ir_operand(value, 1)) : NULL;
    struct ir_value *result = NULL;
    if (!values && stride_is_short(stride)) {
        result = load_spaced(widening, value->memory, widened(widening, index), stride.step);
    } else if (stride.varies || stride.step != 1) {
        struct ir_value *offset = ir_int(&widening->out, 0);
        struct ir_value *indices = split_index(widening, index, &offset);
        result = emit_access(widening, value->memory, offset, indices, values, widening->mask);
    } else if (value->memory->space == SPACE_PRIVATE) {
        result = access_own_row(widening, value->memory, widened(widening, index), values);
    } else {
        result = emit_access(widening, value->memory, widened(widening, index), NULL, values,
                             widening->mask);
    }
    result->name = value->name;
    return result;
}

static struct ir_value *move_rows(struct widening *widening, const struct ir_value *value)
{
    struct ir_value *copy = copy_as(widening, value, IR_VOID);
    VEC_EACH (operand, value->operands)
        ir_add_operand(&widening->out, copy, as_vector(widening, operand));
    ir_add_operand(&widening->out, copy, widening->mask);
    return append(widening, copy);
}

/* ---- Lane by lane ---- */

/* An array that holds the vector. */
static const struct ir_memory *spill(struct widening *widening, struct ir_value *vector,
                                     const char *name)
{
    const struct ir_memory *array =
        ir_declare_private(widening->program, name, ir_letter_of(ir_element(vector->type)),
                           (struct ir_extent){.constant = widening->lanes});
    emit_access(widening, array, ir_int(&widening->out, 0), NULL, vector,
                everywhere(widening, IR_BOOL, true));
    return array;
}

static struct ir_value *lane_by_lane(struct widening *widening, const struct ir_value *value)
{
    struct ir_builder *out = &widening->out;
    VEC(const struct ir_memory *) arrays = {0};
    VEC_EACH (operand, value->operands) {
        VEC_PUSH(out->function->arena, arrays,
                 is_uniform(widening, operand)
                     ? NULL
                     : spill(widening, as_vector(widening, operand), "lane_operands"));
    }
    const struct ir_memory *results =
        value->type == IR_VOID
            ? NULL
            : spill(widening, everywhere(widening, value->type, 0), "lane_results");
    const struct ir_memory *active = NULL;
    if (!ir_is_constant(widening->mask, true))
        active = spill(widening, ir_convert(out, vector_type(widening, IR_INT), widening->mask),
                       "lane_is_active");

    struct ir_loop loop = ir_begin_loop(out, ir_int(out, widening->lanes));
    ir_name_loop(loop, "lane");
    struct ir_block *next = ir_new_block(out->function);
    if (active)
        ir_branch_away(
            out, ir_binary(out, IR_EQ, ir_load(out, active, loop.counter), ir_int(out, 0)), next);
    struct ir_value *copy = copy_as(widening, value, value->type);
    for (uint32_t i = 0; i < arrays.count; i++) {
        ir_add_operand(out, copy,
                       arrays.items[i] ? ir_load(out, arrays.items[i], loop.counter)
                                       : widened(widening, ir_operand(value, i)));
    }
    append(widening, copy);
    if (results)
        ir_store(out, results, loop.counter, copy);
    ir_jump(out, next);
    out->block = next;
    ir_end_loop(out, loop);
    return results ? emit_access(widening, results, ir_int(out, 0), NULL, NULL,
                                 everywhere(widening, IR_BOOL, true))
                   : NULL;
}

static bool divides(const struct ir_value *value)
{
    return value->op == IR_DIV || value->op == IR_REM;
}

static bool is_real_remainder(const struct ir_value *value)
{
    return value->op == IR_BUILTIN ? value->builtin->id == BUILTIN_REMAINDER
                                   : value->op == IR_REM && !ir_is_integer(value->type);
}

static bool has_vector_form(const struct ir_program *program, const struct ir_value *value)
{
    if (is_real_remainder(value))
        return !(program->workarounds & WORKAROUND_SCALAR_REMAINDERS);
    /* No CPU divides vectors of longs, but a compiler multiplies if the divisor is constant. */
    if (divides(value) && value->type == IR_LONG) {
        const struct ir_value *divisor = ir_operand(value, 1);
        return divisor->op == IR_CONSTANT && (int64_t)divisor->bits > 0;
    }
    if (value->op == IR_BUILTIN)
        return ir_calls_builtin(value, BUILTIN_LANE_WISE | BUILTIN_INEXACT_LANES);
    return ir_has_trait(value, IR_PURE);
}

struct ir_value *widen_instruction(struct widening *widening, const struct ir_value *value)
{
    widening->out.position = value->position;
    if (value->op == IR_READ_ROWS || value->op == IR_WRITE_ROWS)
        return move_rows(widening, value);
    if (!widening->strides[value->id].varies)
        return on_scalars(widening, value);
    if ((value->op == IR_LOAD || value->op == IR_STORE) && !value->memory->is_volatile)
        return on_memory(widening, value);
    return has_vector_form(widening->program, value) ? on_vectors(widening, value)
                                                     : lane_by_lane(widening, value);
}

bool is_harmless(const struct ir_value *value)
{
    return ir_has_trait(value, IR_PURE) && !divides(value) && value->op != IR_BUILTIN;
}
