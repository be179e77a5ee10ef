#include "codegen/passes/unflatten.h"

#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

/* ---- Quotients and remainders of the id ---- */

static struct row_width constant_width(int64_t number)
{
    return number > 1 && number <= INT32_MAX ? (struct row_width){WIDTH_CONSTANT, (uint32_t)number}
                                             : (struct row_width){0};
}

static struct row_width width_of(const struct ir_value *value)
{
    if (value->op == IR_INPUT && value->input->argument.kind == ARGUMENT_PARAMETER)
        return (struct row_width){WIDTH_PARAMETER, value->input->argument.index};
    return constant_width(value->op == IR_CONSTANT ? (int64_t)value->bits : 0);
}

static bool are_one_width(struct row_width left, struct row_width right)
{
    return left.kind != WIDTH_NONE && left.kind == right.kind && left.number == right.number;
}

static bool is_id(const struct ir_value *value)
{
    return value->op == IR_GLOBAL_ID && value->index == 0;
}

static bool works_on_id(const struct ir_value *value)
{
    return value->operands.count == 2 && is_id(ir_operand(value, 0));
}

/* The width for which the value is the work-item's row. */
static struct row_width as_row(const struct ir_value *value)
{
    const struct ir_value *right = works_on_id(value) ? ir_operand(value, 1) : NULL;
    if (right && value->op == IR_DIV)
        return width_of(right);
    bool shifts = right && (value->op == IR_SHR || value->op == IR_USHR);
    return constant_width(shifts && right->op == IR_CONSTANT ? INT64_C(1) << (right->bits & 31)
                                                             : 0);
}

/* The width for which the value is the work-item's column. */
static struct row_width as_column(const struct ir_value *value)
{
    const struct ir_value *right = works_on_id(value) ? ir_operand(value, 1) : NULL;
    if (right && value->op == IR_REM)
        return width_of(right);
    if (right && value->op == IR_AND && right->op == IR_CONSTANT &&
        (right->bits & (right->bits + 1)) == 0)
        return constant_width((int64_t)right->bits + 1);
    for (uint32_t i = 0; right && value->op == IR_SUB && right->op == IR_MUL && i < 2; i++) {
        struct row_width width = width_of(ir_operand(right, i));
        if (are_one_width(width, as_row(ir_operand(right, 1 - i))))
            return width;
    }
    return (struct row_width){0};
}

static void flatten_calls(struct ir_program *program)
{
    inline_uncaught(program);
    simplify_function(program->root);
}

struct row_width find_row_width(struct ir_program *program)
{
    flatten_calls(program);
    VEC(struct row_width) rows = {0};
    IR_EACH_IN_FUNCTION (value, program->root) {
        if (as_row(value).kind != WIDTH_NONE)
            VEC_PUSH(program->arena, rows, as_row(value));
    }
    IR_EACH_IN_FUNCTION (value, program->root) {
        VEC_EACH (width, rows) {
            if (are_one_width(width, as_column(value)))
                return width;
        }
    }
    return (struct row_width){0};
}

/* ---- The range in two dimensions ---- */

static struct ir_value *width_in(const struct ir_program *program, struct ir_function *function,
                                 struct row_width width)
{
    VEC_EACH (input, program->inputs) {
        struct ir_value *value = ir_input_value(function, input);
        if (are_one_width(width, width_of(value)))
            return value;
    }
    return ir_constant(function, IR_INT, width.number);
}

static bool is_size(const struct ir_value *value, uint32_t dimension)
{
    return value->op == IR_INPUT && value->input->argument.kind == ARGUMENT_GLOBAL_SIZE &&
           value->input->argument.index == dimension;
}

static void unflatten_function(struct ir_program *program, struct ir_function *function,
                               struct row_width width)
{
    /* Values are told by their operands, so none is replaced until all are sorted. */
    ir_values columns = {0};
    ir_values rows = {0};
    ir_values others = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        ir_values *list = are_one_width(width, as_column(value)) ? &columns
                          : are_one_width(width, as_row(value))  ? &rows
                                                                 : &others;
        VEC_PUSH(program->arena, *list, value);
    }
    struct ir_builder out = ir_build_before(function, function->blocks.items[0]->first);
    struct ir_value *x = ir_emit_indexed(&out, IR_GLOBAL_ID, IR_INT, NULL, 0);
    struct ir_value *y = ir_emit_indexed(&out, IR_GLOBAL_ID, IR_INT, NULL, 1);
    struct ir_value *length = width_in(program, function, width);
    struct ir_value *height = ir_input_value(
        function, ir_launch_input(program, (struct argument){ARGUMENT_GLOBAL_SIZE, 1}));
    struct ir_value *id = ir_exact(&out, IR_ADD, ir_exact(&out, IR_MUL, y, length), x);
    struct ir_value *size = ir_exact(&out, IR_MUL, height, length);
    VEC_EACH (value, columns)
        ir_replace(value, x);
    VEC_EACH (value, rows)
        ir_replace(value, y);
    VEC_EACH (value, others) {
        for (uint32_t i = 0; i < value->operands.count; i++) {
            struct ir_value **operand = &value->operands.items[i];
            *operand = is_size(*operand, 0)   ? size
                       : is_size(*operand, 1) ? ir_int(&out, 1)
                                              : *operand;
        }
        if (value->op == IR_GLOBAL_ID)
            ir_replace(value, is_id(value) ? id : ir_int(&out, 0));
    }
    simplify_function(function);
}

void unflatten_range(struct ir_program *program, struct row_width width)
{
    flatten_calls(program);
    VEC_EACH (function, program->functions)
        unflatten_function(program, function, width);
    program->is_unflattened = true;
}
