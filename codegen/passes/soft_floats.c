/* OpenCL lets a device take subnormal floats for zero, and be a few units off in a quotient or a
 * root. Here the operations that would show it become calls of helpers (emit/soft_floats.cl), which
 * give Java's bits:
 *
 *     x * y      =>     float_soft_multiply(x, y)
 *     x < y      =>     float_soft_order(x, y) < 0
 *     -x         =>     as_float(as_int(x) ^ sign bit)
 *
 * This comes after the passes of every form, so those see plain arithmetic, and what they add is
 * covered too. */
#include "codegen/ir/build.h"
#include "codegen/ir/fold.h"
#include "codegen/passes/passes.h"

enum {
    GUARDED = WORKAROUND_GUARD_FLOATS,
    DIVIDES = GUARDED | WORKAROUND_CORRECT_DIVISION,
    FUNCTION = GUARDED | WORKAROUND_OWN_FLOAT_FUNCTIONS,
    SIGNS = GUARDED | WORKAROUND_MASK_FLOAT_SIGNS,
};

/* The first row counts that fits an instruction, and has a work-around that the program has. */
static const struct replacement {
    enum ir_op op;
    enum builtin helper;
    workaround_set workarounds;
    enum builtin builtin; /* of IR_BUILTIN */
} replacements[] = {
    {IR_ADD, BUILTIN_FLOAT_SOFT_ADD, .workarounds = GUARDED},
    {IR_SUB, BUILTIN_FLOAT_SOFT_SUBTRACT, .workarounds = GUARDED},
    {IR_MUL, BUILTIN_FLOAT_SOFT_MULTIPLY, .workarounds = GUARDED},
    {IR_DIV, BUILTIN_FLOAT_SOFT_DIVIDE, .workarounds = DIVIDES},
    {IR_REM, BUILTIN_FLOAT_SOFT_FMOD, .workarounds = FUNCTION},
    {IR_BUILTIN, BUILTIN_FLOAT_SOFT_SQRT, DIVIDES, BUILTIN_SQRT},
    {IR_BUILTIN, BUILTIN_FLOAT_INTEGER_FMA, WORKAROUND_OWN_FLOAT_FUNCTIONS, BUILTIN_FMA},
    {IR_BUILTIN, BUILTIN_FLOAT_SOFT_FMA, GUARDED, BUILTIN_FMA},
    {IR_BUILTIN, BUILTIN_FLOAT_SOFT_REMAINDER, FUNCTION, BUILTIN_REMAINDER},
    {IR_BUILTIN, BUILTIN_FLOAT_SOFT_LDEXP, FUNCTION, BUILTIN_LDEXP},
    {IR_BUILTIN, BUILTIN_FLOAT_SOFT_NEXTAFTER, FUNCTION, BUILTIN_NEXTAFTER},
    {IR_BUILTIN, BUILTIN_FLOAT_SOFT_MIN, GUARDED, BUILTIN_FLOAT_MIN},
    {IR_BUILTIN, BUILTIN_FLOAT_SOFT_MAX, GUARDED, BUILTIN_FLOAT_MAX},
};

static bool is_float(const struct ir_value *value)
{
    return ir_element(value->type) == IR_FLOAT;
}

static void call_instead(struct ir_value *value, enum builtin helper)
{
    value->op = IR_BUILTIN;
    value->builtin = &ir_builtins[helper];
}

static bool replace_by_helper(struct ir_value *value, workaround_set workarounds)
{
    if (value->op == IR_CONVERT && ir_element(ir_operand(value, 0)->type) == IR_LONG &&
        workarounds & WORKAROUND_OWN_FLOAT_FUNCTIONS) {
        call_instead(value, BUILTIN_LONG_SOFT_TO_FLOAT);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        const struct replacement *row = &replacements[i];
        if (row->workarounds & workarounds && row->op == value->op &&
            (row->op != IR_BUILTIN || ir_is_builtin(value, row->builtin))) {
            call_instead(value, row->helper);
            return true;
        }
    }
    return false;
}

/* The helpers take a vector's lanes one at a time. But a device with lanes has doubles, whose
 * quotients and roots are exact, and round to those of floats. Gives whether that serves. */
static bool divide_as_doubles(struct ir_function *function, struct ir_value *value,
                              workaround_set workarounds)
{
    if (!ir_is_vector(value->type) || (workarounds & DIVIDES) != WORKAROUND_CORRECT_DIVISION ||
        (value->op != IR_DIV && !ir_is_builtin(value, BUILTIN_SQRT)))
        return false;
    struct ir_builder builder = ir_build_before(function, value);
    enum ir_type type = ir_vector(IR_DOUBLE, ir_lane_count(value->type));
    struct ir_value *first = ir_convert(&builder, type, ir_operand(value, 0));
    value->operands.items[0] =
        value->op == IR_DIV
            ? ir_binary(&builder, IR_DIV, first, ir_convert(&builder, type, ir_operand(value, 1)))
            : ir_call_builtin(&builder, BUILTIN_SQRT, first, NULL);
    value->operands.count = 1;
    value->op = IR_CONVERT;
    value->bits = 0;
    return true;
}

/* ---- Signs ---- */

/* A device may set a sign with an instruction that flushes. And NVIDIA's assembler takes
 * `fabs(x) > -1` to hold for every float, NaN too, but knows nothing of a masked sign. */
static bool needs_masked_sign(const struct ir_value *value, workaround_set workarounds)
{
    if (value->op == IR_NEG)
        return workarounds & GUARDED;
    return workarounds & SIGNS &&
           (ir_is_builtin(value, BUILTIN_FABS) || ir_is_builtin(value, BUILTIN_COPYSIGN));
}

static struct ir_value *masked_bits(struct ir_builder *builder, enum ir_op op,
                                    struct ir_value *real, int32_t mask)
{
    struct ir_value *bits = ir_call_builtin(builder, BUILTIN_AS_INT, real, NULL);
    bits->type = ir_vector(IR_INT, ir_lane_count(real->type));
    return ir_binary(builder, op, bits, ir_constant(builder->function, bits->type, (uint32_t)mask));
}

static void set_sign_in_bits(struct ir_function *function, struct ir_value *value)
{
    struct ir_builder builder = ir_build_before(function, value);
    struct ir_value *bits = value->op == IR_NEG
                                ? masked_bits(&builder, IR_XOR, ir_operand(value, 0), INT32_MIN)
                                : masked_bits(&builder, IR_AND, ir_operand(value, 0), INT32_MAX);
    if (ir_is_builtin(value, BUILTIN_COPYSIGN)) {
        bits = ir_binary(&builder, IR_OR, bits,
                         masked_bits(&builder, IR_AND, ir_operand(value, 1), INT32_MIN));
    }
    call_instead(value, BUILTIN_AS_FLOAT);
    value->operands.items[0] = bits;
    value->operands.count = 1;
}

/* ---- Comparisons ---- */

/* Even one with a normal constant, which a compiler might make part of a minimum that flushes. */
static void compare_in_bits(struct ir_builder *builder, struct ir_value *comparison)
{
    struct ir_value *left = ir_operand(comparison, 0);
    struct ir_value *right = ir_operand(comparison, 1);
    comparison->operands.items[0] = ir_call_builtin(builder, BUILTIN_FLOAT_SOFT_ORDER, left, right);
    comparison->operands.items[1] = ir_zero(builder, left->type);
}

/* ---- The pass ---- */

static void guard(struct ir_function *function, struct ir_value *value)
{
    struct ir_builder builder = ir_build_before(function, value);
    struct ir_value *operand = ir_operand(value, 0);
    if (value->op == IR_CONVERT && ir_element(operand->type) == IR_DOUBLE && is_float(value))
        call_instead(value, BUILTIN_DOUBLE_SOFT_NARROW);
    else if (!is_float(operand))
        return;
    else if (value->op == IR_CONVERT && ir_element(value->type) == IR_DOUBLE)
        call_instead(value, BUILTIN_FLOAT_SOFT_WIDEN);
    else if (ir_is_comparison(value->op))
        compare_in_bits(&builder, value);
    else if (ir_is_builtin(value, BUILTIN_FLOOR) || ir_is_builtin(value, BUILTIN_CEIL) ||
             ir_is_builtin(value, BUILTIN_RINT))
        value->operands.items[0] =
            ir_call_builtin(&builder, BUILTIN_FLOAT_NOT_SUBNORMAL, operand, NULL);
}

void soften_floats(struct ir_program *program)
{
    workaround_set workarounds = program->workarounds & (DIVIDES | FUNCTION | SIGNS);
    if (!workarounds)
        return;
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            bool is_replaced =
                is_float(value) && (divide_as_doubles(function, value, workarounds) ||
                                    replace_by_helper(value, workarounds));
            if (is_replaced)
                continue;
            if (is_float(value) && needs_masked_sign(value, workarounds))
                set_sign_in_bits(function, value);
            else if (workarounds & GUARDED && value->operands.count > 0)
                guard(function, value);
        }
    }
}
