/* Finds the forms of each double from those of its operands.
 *
 * A sum, difference, product, quotient or square root of floats may be rounded to a double and then
 * to a float, or to a float at once: a double has over twice the digits, so the bits are the same
 * (Figueroa, "When is double rounding innocuous?", 1995). That holds for one operation only, which
 * is why its result has a rounded form but no exact one.
 *
 * A phi has every form that its width allows. Where an operand lacks it, the edge gets a gap. */
#include "codegen/doubles/forms.h"

#include <math.h>

struct ir_value *call_giving(struct ir_builder *builder, enum ir_type type, enum builtin id,
                             struct ir_value *first, struct ir_value *second)
{
    struct ir_value *call = ir_call_builtin(builder, id, first, second);
    call->type = type;
    return call;
}

/* ---- Kinds of operation ---- */

enum kind {
    KIND_OTHER,
    KIND_CHOOSES, /* it picks an operand or changes a sign, and so commutes with rounding */
    KIND_EXACT,   /* of floats, it gives a float */
    KIND_ROUNDS,  /* of floats, it gives what rounds to the result of the operation on floats */
    KIND_INEXACT, /* likewise, but only nearly */
};

static enum kind kind_of_builtin(const struct ir_value *value)
{
    switch (value->builtin->id) {
    case BUILTIN_FABS:
    case BUILTIN_COPYSIGN:
    case BUILTIN_DOUBLE_MIN:
    case BUILTIN_DOUBLE_MAX: return KIND_CHOOSES;
    case BUILTIN_FLOOR:
    case BUILTIN_CEIL:
    case BUILTIN_RINT:
    case BUILTIN_REMAINDER: return KIND_EXACT;
    case BUILTIN_SQRT:
    case BUILTIN_LDEXP: return KIND_ROUNDS;
    default: return ir_calls_builtin(value, BUILTIN_INEXACT_LANES) ? KIND_INEXACT : KIND_OTHER;
    }
}

static enum kind kind_of(const struct ir_value *value)
{
    switch (value->op) {
    case IR_PHI:
    case IR_SELECT:
    case IR_NEG: return KIND_CHOOSES;
    case IR_REM: return KIND_EXACT;
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_DIV: return KIND_ROUNDS;
    case IR_BUILTIN: return kind_of_builtin(value);
    default: return KIND_OTHER;
    }
}

static enum builtin for_floats(enum builtin id)
{
    switch (id) {
    case BUILTIN_DOUBLE_MIN: return BUILTIN_FLOAT_MIN;
    case BUILTIN_DOUBLE_MAX: return BUILTIN_FLOAT_MAX;
    case BUILTIN_DOUBLE_POW: return BUILTIN_FLOAT_POW;
    case BUILTIN_DOUBLE_LOG10: return BUILTIN_FLOAT_LOG10;
    default: return id;
    }
}

/* It comes from where doubles are kept as their bits. */
static bool is_carried(const struct ir_value *value)
{
    return value->op == IR_PARAMETER || value->op == IR_INPUT || value->op == IR_LOAD ||
           value->op == IR_RESULT;
}

/* ---- Integers ---- */

/* An integer times a power of two, as random numbers are made. */
struct scaled {
    struct ir_value *integer; /* NULL if the double is no such number */
    int scale;
};

static struct ir_value *converted_integer(const struct ir_value *value)
{
    struct ir_value *source = value->op == IR_CONVERT ? ir_operand(value, 0) : NULL;
    return source && ir_is_integer(source->type) ? source : NULL;
}

/* Within the limit, neither a float nor a double overflows or becomes subnormal. */
static struct scaled as_scaled(const struct ir_value *value)
{
    enum { LARGEST_SCALE = 64 };
    if (value->op != IR_MUL && value->op != IR_DIV)
        return (struct scaled){converted_integer(value), 0};
    bool is_mirrored = value->op == IR_MUL && ir_operand(value, 0)->op == IR_CONSTANT;
    const struct ir_value *factor = ir_operand(value, !is_mirrored);
    int scale = (int)(factor->bits >> 52) - 1023;
    if (factor->op != IR_CONSTANT || factor->bits << 12 != 0 || scale < -LARGEST_SCALE ||
        scale > LARGEST_SCALE)
        return (struct scaled){0};
    return (struct scaled){converted_integer(ir_operand(value, is_mirrored)),
                           value->op == IR_MUL ? scale : -scale};
}

/* Whether a float plainly holds every value of the integer. */
static bool is_small(const struct ir_value *integer)
{
    if (integer->type != IR_INT)
        return false;
    if (integer->op == IR_LOAD)
        return integer->memory->element != 'I';
    if (integer->op != IR_AND && integer->op != IR_SHR && integer->op != IR_USHR)
        return integer->op == IR_NARROW;
    const struct ir_value *second = ir_operand(integer, 1);
    return second->op == IR_CONSTANT &&
           (integer->op == IR_AND ? second->bits < 1 << 24 : (second->bits & 31) >= 8);
}

static struct ir_value *scaled_float(struct ir_builder *builder, struct scaled scaled)
{
    struct ir_value *real = ir_convert(builder, IR_FLOAT, scaled.integer);
    struct ir_value *factor =
        ir_constant(builder->function, IR_FLOAT, (uint64_t)(scaled.scale + 127) << 23);
    return scaled.scale == 0 ? real : ir_binary(builder, IR_MUL, real, factor);
}

static void form_scaled(struct narrowing *narrowing, struct ir_builder *builder,
                        struct scaled scaled, struct forms *forms)
{
    forms->bits =
        call_giving(builder, IR_LONG, BUILTIN_LONG_TO_DOUBLE_BITS,
                    ir_convert(builder, IR_LONG, scaled.integer), ir_int(builder, scaled.scale));
    if (scaled.integer->type == IR_LONG)
        return;
    forms->rounded = scaled_float(builder, scaled);
    forms->exact = scaled_float(builder, scaled);
    struct ir_value *conversion = scaled.scale == 0 ? forms->exact : ir_operand(forms->exact, 0);
    if (forms->is_wide)
        VEC_PUSH(builder->function->arena, narrowing->gaps,
                 (struct gap){conversion, builder->position, .is_for_large_ints = true});
}

/* ---- Width ---- */

static bool is_wide_by_itself(const struct ir_value *value)
{
    if (value->op == IR_CONSTANT) {
        double number = double_of_constant(value);
        return !isnan(number) && (double)(float)number != number;
    }
    const struct ir_value *integer = as_scaled(value).integer;
    return is_carried(value) || ir_is_builtin(value, BUILTIN_AS_DOUBLE) ||
           (integer && !is_small(integer));
}

static bool is_wide(const struct narrowing *narrowing, const struct ir_value *value)
{
    return narrowing->forms[value->id].is_wide || is_wide_by_itself(value);
}

static void find_wide_values(struct narrowing *narrowing)
{
    for (bool changed = true; changed;) {
        changed = false;
        IR_EACH_IN_FUNCTION (value, narrowing->function) {
            if (!was_double(narrowing, value) || narrowing->forms[value->id].is_wide)
                continue;
            bool wide = is_wide_by_itself(value);
            VEC_EACH (operand, value->operands)
                wide |= kind_of(value) == KIND_CHOOSES && was_double(narrowing, operand) &&
                        is_wide(narrowing, operand);
            narrowing->forms[value->id].is_wide = wide;
            changed |= wide;
        }
    }
}

/* ---- Forms ---- */

/* Derives the forms that follow from the others. */
static void complete(struct ir_builder *builder, struct forms *forms)
{
    if (!forms->rounded && forms->exact && !forms->is_wide)
        forms->rounded = forms->exact;
    if (!forms->rounded && forms->bits)
        forms->rounded =
            call_giving(builder, IR_FLOAT, BUILTIN_DOUBLE_BITS_TO_FLOAT, forms->bits, NULL);
    if (!forms->bits && forms->exact)
        forms->bits =
            call_giving(builder, IR_LONG, BUILTIN_FLOAT_TO_DOUBLE_BITS, forms->exact, NULL);
}

const struct forms *forms_of(struct narrowing *narrowing, struct ir_value *value)
{
    struct ir_function *function = narrowing->function;
    struct forms *forms = &narrowing->forms[value->id];
    if (!ir_has_trait(value, IR_LEAF) || forms->bits)
        return forms;
    forms->is_wide = is_wide_by_itself(value);
    if (value->op == IR_CONSTANT) {
        forms->bits = ir_constant(function, IR_LONG, value->bits);
        forms->rounded = float_constant(function, (float)double_of_constant(value));
        forms->exact = forms->is_wide ? NULL : forms->rounded;
        return forms;
    }
    struct ir_builder builder = ir_build_after(function, value);
    forms->bits = value->op == IR_INPUT ? ir_input_value(function, value->input) : value;
    complete(&builder, forms);
    return forms;
}

const struct source_position *missing_origin(struct narrowing *narrowing, struct ir_value *value)
{
    if (!was_double(narrowing, value))
        return NULL;
    const struct forms *forms = forms_of(narrowing, value);
    return forms->bits ? NULL : forms->origin;
}

/* Which form of its operands an operation on floats takes. */
enum source { FROM_EXACT, FROM_ROUNDED, FROM_EXACT_OR_CONSTANT };

static struct ir_value *float_operand(struct narrowing *narrowing, struct ir_value *operand,
                                      enum source source)
{
    if (!was_double(narrowing, operand))
        return operand;
    const struct forms *forms = forms_of(narrowing, operand);
    bool is_ordinary_constant =
        operand->op == IR_CONSTANT && isnormal((float)double_of_constant(operand));
    return source == FROM_ROUNDED || (source == FROM_EXACT_OR_CONSTANT && is_ordinary_constant)
               ? forms->rounded
               : forms->exact;
}

/* The same operation on floats, or NULL if an operand lacks that form. */
static struct ir_value *on_floats(struct narrowing *narrowing, struct ir_builder *builder,
                                  const struct ir_value *value, enum source source)
{
    ir_values operands = {0};
    VEC_EACH (operand, value->operands) {
        VEC_PUSH(builder->function->arena, operands, float_operand(narrowing, operand, source));
        if (!VEC_LAST(operands))
            return NULL;
    }
    struct ir_value *copy = ir_emit(builder, value->op, IR_FLOAT, NULL, NULL);
    copy->operands = operands;
    copy->name = value->name;
    if (value->op == IR_BUILTIN)
        copy->builtin = &ir_builtins[for_floats(value->builtin->id)];
    return copy;
}

/* For an operation that chooses. NULL if an operand has no bits. */
static struct ir_value *on_bits(struct narrowing *narrowing, struct ir_builder *builder,
                                const struct ir_value *value)
{
    struct ir_value *first = forms_of(narrowing, ir_operand(value, value->op == IR_SELECT))->bits;
    struct ir_value *last = forms_of(narrowing, VEC_LAST(value->operands))->bits;
    struct ir_value *sign = ir_constant(builder->function, IR_LONG, (uint64_t)INT64_MIN);
    if (!first || !last)
        return NULL;
    if (value->op == IR_SELECT)
        return ir_select(builder, ir_operand(value, 0), first, last);
    if (value->op == IR_NEG)
        return ir_binary(builder, IR_XOR, first, sign);
    enum builtin id = value->builtin->id;
    if (id == BUILTIN_DOUBLE_MIN || id == BUILTIN_DOUBLE_MAX) {
        id = id == BUILTIN_DOUBLE_MIN ? BUILTIN_DOUBLE_BITS_MIN : BUILTIN_DOUBLE_BITS_MAX;
        return ir_call_builtin(builder, id, first, last);
    }
    struct ir_value *magnitude =
        ir_binary(builder, IR_AND, first, ir_constant(builder->function, IR_LONG, INT64_MAX));
    return id == BUILTIN_FABS
               ? magnitude
               : ir_binary(builder, IR_OR, magnitude, ir_binary(builder, IR_AND, last, sign));
}

static void form_operation(struct narrowing *narrowing, struct ir_builder *builder,
                           const struct ir_value *value, struct forms *forms)
{
    enum kind kind = kind_of(value);
    if (kind == KIND_CHOOSES || kind == KIND_EXACT)
        forms->exact = on_floats(narrowing, builder, value, FROM_EXACT);
    if (kind == KIND_CHOOSES) {
        forms->rounded = on_floats(narrowing, builder, value, FROM_ROUNDED);
        forms->bits = forms->is_wide ? on_bits(narrowing, builder, value) : NULL;
    } else if (kind == KIND_ROUNDS) {
        forms->rounded = on_floats(narrowing, builder, value, FROM_EXACT);
    } else if (kind == KIND_INEXACT && narrowing->fast_math) {
        forms->rounded = on_floats(narrowing, builder, value, FROM_EXACT_OR_CONSTANT);
    }
}

/* The earliest arithmetic that the value depends on. The library's own has no position. */
static const struct source_position *origin_of(struct narrowing *narrowing,
                                               const struct ir_value *value)
{
    const struct source_position *position = value->position;
    VEC_EACH (operand, value->operands) {
        if (missing_origin(narrowing, operand))
            return missing_origin(narrowing, operand);
        position = position ? position : operand->position;
    }
    return position;
}

static struct ir_value *new_phi(struct ir_function *function, struct ir_value *phi,
                                enum ir_type type)
{
    struct ir_builder builder = ir_build_before(function, phi);
    struct ir_value *form = ir_emit(&builder, IR_PHI, type, NULL, NULL);
    form->name = phi->name;
    return form;
}

static void form_value(struct narrowing *narrowing, struct ir_value *value)
{
    struct ir_function *function = narrowing->function;
    struct forms *forms = &narrowing->forms[value->id];
    struct ir_builder builder = ir_build_after(function, value);
    struct scaled scaled = as_scaled(value);
    if (value->op == IR_PHI) {
        forms->rounded = new_phi(function, value, IR_FLOAT);
        if (forms->is_wide)
            forms->bits = new_phi(function, value, IR_LONG);
        else
            forms->exact = new_phi(function, value, IR_FLOAT);
    } else if (is_carried(value) || ir_is_builtin(value, BUILTIN_AS_DOUBLE)) {
        forms->bits = is_carried(value) ? value : ir_operand(value, 0);
    } else if (scaled.integer) {
        form_scaled(narrowing, &builder, scaled, forms);
    } else if (value->op == IR_CONVERT) {
        forms->exact = ir_operand(value, 0);
    } else {
        form_operation(narrowing, &builder, value, forms);
        forms->origin = origin_of(narrowing, value);
    }
    complete(&builder, forms);
}

/* ---- Phis ---- */

/* Gives the phi its next operand. Any instruction without an effect can stand for a missing one. */
static void add_phi_operand(struct narrowing *narrowing, struct ir_value *phi,
                            struct ir_value *form, const struct source_position *origin)
{
    struct ir_function *function = narrowing->function;
    if (!form) {
        struct ir_block *from = phi->block->predecessors.items[phi->operands.count];
        struct ir_builder edge =
            ir_build_before(function, ir_split_edge(function, from, phi->block)->last);
        form = ir_emit(&edge, IR_PENDING, phi->type, NULL, NULL);
        VEC_PUSH(function->arena, narrowing->gaps, (struct gap){form, .position = origin});
    }
    VEC_PUSH(function->arena, phi->operands, form);
}

static void connect_phi(struct narrowing *narrowing, const struct ir_value *phi)
{
    const struct forms *own = &narrowing->forms[phi->id];
    VEC_EACH (operand, phi->operands) {
        const struct forms *forms = forms_of(narrowing, operand);
        add_phi_operand(narrowing, own->rounded, forms->rounded, forms->origin);
        add_phi_operand(narrowing, own->is_wide ? own->bits : own->exact,
                        own->is_wide ? forms->bits : forms->exact, forms->origin);
    }
}

/* ---- A function ---- */

static void note_double(struct narrowing *narrowing, struct ir_value *value)
{
    if (value->type != IR_DOUBLE)
        return;
    narrowing->is_double[value->id] = true;
    if (is_carried(value))
        value->type = IR_LONG;
}

struct narrowing find_forms(struct ir_function *function, bool fast_math)
{
    struct arena *arena = function->arena;
    uint32_t count = function->value_count;
    struct narrowing narrowing = {function, fast_math, count, ARENA_ARRAY(arena, bool, count),
                                  .forms = ARENA_ARRAY(arena, struct forms, count)};
    ir_values doubles = {0};
    VEC_EACH (parameter, function->parameters)
        note_double(&narrowing, parameter);
    IR_EACH_IN_FUNCTION (value, function) {
        VEC_EACH (operand, value->operands)
            note_double(&narrowing, operand);
        note_double(&narrowing, value);
        if (was_double(&narrowing, value))
            VEC_PUSH(arena, doubles, value);
    }
    find_wide_values(&narrowing);
    VEC_EACH (value, doubles)
        form_value(&narrowing, value);
    VEC_EACH (value, doubles) {
        if (value->op == IR_PHI)
            connect_phi(&narrowing, value);
    }
    return narrowing;
}
