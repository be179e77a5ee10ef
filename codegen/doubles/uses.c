/* Where a double is stored, passed, compared or converted, one of its forms takes its place:
 *
 *     (float) x       its rounded form
 *     a[i] = x        its bits
 *     x > 0.1         its exact form > the greatest float below 0.1
 *     x > y           their exact forms, or else the order of their bits
 */
#include "codegen/doubles/forms.h"
#include "codegen/ir/fold.h"

static bool is_best_as_float(const struct forms *forms)
{
    return forms->exact && !forms->is_wide;
}

/* ---- Comparisons ---- */

/* The constant lies between two floats, or a float and an infinity. */
static struct ir_value *compare_with_constant(struct ir_builder *builder, enum ir_op op,
                                              struct ir_value *real, double constant)
{
    if (op == IR_EQ || op == IR_NE)
        return ir_constant(builder->function, IR_BOOL, op == IR_NE);
    float nearest = (float)constant;
    bool is_less = op == IR_LT || op == IR_LE;
    bool includes_nearest = is_less == (nearest < constant);
    enum ir_op inclusive = is_less ? IR_LE : IR_GE;
    enum ir_op exclusive = is_less ? IR_LT : IR_GT;
    return ir_binary(builder, includes_nearest ? inclusive : exclusive, real,
                     float_constant(builder->function, nearest));
}

static struct ir_value *compare(struct narrowing *narrowing, struct ir_builder *builder,
                                enum ir_op op, struct ir_value *left, struct ir_value *right)
{
    if (left->op == IR_CONSTANT && right->op != IR_CONSTANT)
        return compare(narrowing, builder, ir_mirrored(op), right, left);
    const struct forms *x = forms_of(narrowing, left);
    const struct forms *y = forms_of(narrowing, right);
    if (is_best_as_float(x) && is_best_as_float(y))
        return ir_binary(builder, op, x->exact, y->exact);
    if (is_best_as_float(x) && right->op == IR_CONSTANT)
        return compare_with_constant(builder, op, x->exact, double_of_constant(right));
    if (!x->bits || !y->bits)
        return NULL;
    return ir_binary(builder, op,
                     call_giving(builder, IR_FLOAT, BUILTIN_DOUBLE_BITS_ORDER, x->bits, y->bits),
                     ir_zero(builder, IR_FLOAT));
}

/* ---- Conversions ---- */

/* The root of an int or a float is never so near a whole number that a double would round up to it.
 * So its whole part is the root of the whole part, as far as an int can tell. NULL for others. */
static struct ir_value *whole_root(struct narrowing *narrowing, struct ir_builder *builder,
                                   struct ir_value *real)
{
    real = ir_is_builtin(real, BUILTIN_FLOOR) ? ir_operand(real, 0) : real;
    if (!ir_is_builtin(real, BUILTIN_SQRT))
        return NULL;
    struct ir_value *square = ir_operand(real, 0);
    bool is_int = square->op == IR_CONVERT && ir_operand(square, 0)->type == IR_INT;
    struct ir_value *narrow = is_int ? ir_operand(square, 0) : forms_of(narrowing, square)->exact;
    return narrow ? ir_call_builtin(builder, BUILTIN_LONG_ROOT,
                                    ir_convert(builder, IR_LONG, narrow), NULL)
                  : NULL;
}

static struct ir_value *saturated_int(struct ir_builder *builder, struct ir_value *whole)
{
    struct ir_value *least = ir_constant(builder->function, IR_LONG, (uint64_t)INT32_MIN);
    struct ir_value *most = ir_constant(builder->function, IR_LONG, INT32_MAX);
    return ir_convert(builder, IR_INT,
                      ir_binary(builder, IR_MIN, ir_binary(builder, IR_MAX, whole, least), most));
}

static struct ir_value *convert(struct narrowing *narrowing, struct ir_builder *builder,
                                enum ir_type type, struct ir_value *real)
{
    const struct forms *forms = forms_of(narrowing, real);
    if (type == IR_FLOAT)
        return forms->rounded;
    if (is_best_as_float(forms))
        return ir_convert(builder, type, forms->exact);
    struct ir_value *whole = NULL;
    if (forms->bits)
        whole = ir_call_builtin(builder, BUILTIN_DOUBLE_BITS_TO_LONG, forms->bits, NULL);
    else if (type == IR_INT)
        whole = whole_root(narrowing, builder, real);
    return whole && type == IR_INT ? saturated_int(builder, whole) : whole;
}

/* As Math.round, where ties go up. */
static struct ir_value *round_to_long(struct ir_builder *builder, struct ir_value *real)
{
    struct ir_value *below = ir_call_builtin(builder, BUILTIN_FLOOR, real, NULL);
    struct ir_value *goes_up = ir_binary(builder, IR_GE, ir_binary(builder, IR_SUB, real, below),
                                         float_constant(builder->function, 0.5F));
    struct ir_value *above =
        ir_binary(builder, IR_ADD, below, float_constant(builder->function, 1));
    return ir_convert(builder, IR_LONG, ir_select(builder, goes_up, above, below));
}

/* ---- Instructions ---- */

/* For a pure instruction whose first operand is a double. NULL if nothing can stand for it. */
static struct ir_value *replacement_for(struct narrowing *narrowing, struct ir_value *value)
{
    struct ir_builder builder = ir_build_before(narrowing->function, value);
    const struct forms *forms = forms_of(narrowing, value->operands.items[0]);
    if (ir_is_comparison(value->op))
        return compare(narrowing, &builder, value->op, value->operands.items[0],
                       value->operands.items[1]);
    if (value->op == IR_CONVERT)
        return convert(narrowing, &builder, value->type, value->operands.items[0]);
    if (ir_is_builtin(value, BUILTIN_AS_LONG))
        return forms->bits;
    if (ir_is_builtin(value, BUILTIN_DOUBLE_ROUND) && forms->exact)
        return round_to_long(&builder, forms->exact);
    return NULL;
}

static bool pass_bits(struct narrowing *narrowing, struct ir_value *value)
{
    for (uint32_t i = 0; i < value->operands.count; i++) {
        struct ir_value **operand = &value->operands.items[i];
        struct ir_value *bits =
            was_double(narrowing, *operand) ? forms_of(narrowing, *operand)->bits : *operand;
        if (!bits)
            return false;
        *operand = bits;
    }
    return true;
}

static bool rewrite_use(struct narrowing *narrowing, struct ir_value *value)
{
    if (value->op == IR_STORE || value->op == IR_CALL || value->op == IR_RETURN)
        return pass_bits(narrowing, value);
    bool is_plain = ir_has_trait(value, IR_PURE) && was_double(narrowing, value->operands.items[0]);
    struct ir_value *replacement = is_plain ? replacement_for(narrowing, value) : NULL;
    if (replacement)
        ir_replace(value, replacement);
    return replacement != NULL;
}

static bool uses_double(const struct narrowing *narrowing, const struct ir_value *value)
{
    if (value->id >= narrowing->value_count)
        return false;
    if (was_double(narrowing, value))
        return ir_has_trait(value, IR_EFFECT);
    bool takes_one = false;
    VEC_EACH (operand, value->operands)
        takes_one |= was_double(narrowing, operand);
    return takes_one;
}

static void add_gap(struct narrowing *narrowing, struct ir_value *value)
{
    const struct source_position *origin = NULL;
    VEC_EACH (operand, value->operands)
        origin = origin ? origin : missing_origin(narrowing, operand);
    VEC_PUSH(narrowing->function->arena, narrowing->gaps,
             (struct gap){value, .position = origin ? origin : value->position});
}

void rewrite_uses(struct narrowing *narrowing)
{
    IR_EACH_IN_FUNCTION (value, narrowing->function) {
        if (uses_double(narrowing, value) && !rewrite_use(narrowing, value))
            add_gap(narrowing, value);
    }
}
