#include "codegen/lanes/maths.h"

#include "codegen/ir/build.h"
#include "support/text.h"

/* A function that is in neither list is scalar, which is always right. */
static const char *const exact[] = {
    "as_double",   "as_float",      "as_int",       "as_long",      "ceil",      "clz",
    "copysign",    "double_max",    "double_min",   "fabs",         "float_max", "float_min",
    "float_round", "double_opaque", "double_round", "float_opaque", "floor",     "fma",
    "nextafter",   "popcount",      "remainder",    "rint",         "rotate",    "sqrt",
};

static const char *const inexact[] = {
    "acos",  "acospi", "asin",  "asinpi", "atan",  "atan2",        "atan2pi",    "atanpi",
    "cbrt",  "cos",    "cosh",  "cospi",  "exp",   "double_log10", "double_pow", "exp10",
    "exp2",  "expm1",  "hypot", "log",    "log1p", "float_log10",  "float_pow",  "log2",
    "rsqrt", "sin",    "sinh",  "sinpi",  "tan",   "tanh",         "tanpi",
};

static bool is_listed(const char *name, const char *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal(name, list[i]))
            return true;
    }
    return false;
}

enum maths_form maths_form_of(const struct ir_value *value)
{
    if (ir_routine_of(value))
        return ir_routine_of(value)->routine == ROUTINE_RARE ? MATHS_SCALAR : MATHS_EXACT;
    if (value->op != IR_BUILTIN || is_listed(value->builtin->name, exact, COUNT_OF(exact)))
        return MATHS_EXACT;
    return is_listed(value->builtin->name, inexact, COUNT_OF(inexact)) ? MATHS_INEXACT
                                                                       : MATHS_SCALAR;
}

static void call_on_vectors(struct ir_program *program, struct ir_function *function,
                            uint32_t lanes)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (maths_form_of(value) != MATHS_INEXACT || ir_is_vector(value->type))
            continue;
        program->lanes = lanes;
        enum ir_type type = ir_vector(value->type, lanes);
        struct ir_builder builder = ir_build_before(function, value);
        ir_values operands = {0};
        VEC_EACH (operand, value->operands)
            VEC_PUSH(function->arena, operands, ir_emit(&builder, IR_SPLAT, type, operand, NULL));
        struct ir_value *call = ir_emit(&builder, IR_BUILTIN, type, NULL, NULL);
        call->builtin = value->builtin;
        call->operands = operands;
        value->op = IR_FIRST_LANE;
        value->bits = 0;
        value->operands.items[0] = call;
        value->operands.count = 1;
    }
}

void maths_call_on_vectors(struct ir_program *program, uint32_t lanes)
{
    VEC_EACH (function, program->functions)
        call_on_vectors(program, function, lanes);
}
