/* Idle lanes compute with whatever they hold, so nothing here may be undefined for any operands.
 * Vectors of integers are therefore unsigned, and are viewed as signed where the sign matters. A
 * mask is a vector of ints, whatever the size of the numbers that it came from or chooses among. */
#include "codegen/emit/vectors.h"

#include <string.h>

#include "codegen/emit/expressions.h"
#include "codegen/emit/literals.h"

bool works_on_vectors(const struct ir_value *value)
{
    if (value->op == IR_CALL) /* which only hands them on */
        return false;
    VEC_EACH (operand, value->operands) {
        if (ir_is_vector(operand->type))
            return true;
    }
    return ir_is_vector(value->type);
}

static bool is_wide(enum ir_type type)
{
    return ir_element(type) == IR_LONG || ir_element(type) == IR_DOUBLE;
}

static struct c_expression *call_of(struct plan *plan, const char *name, struct c_expression *first,
                                    struct c_expression *second)
{
    struct c_expression *call =
        c_compose(plan->arena, C_CALL, C_VECTOR, prelude_use(&plan->interface->helpers, name));
    VEC_PUSH(plan->arena, call->operands, first);
    if (second)
        VEC_PUSH(plan->arena, call->operands, second);
    return call;
}

/* `how` is "as" to keep the bits, or "convert" to keep the values. */
static struct c_expression *turn_into(struct plan *plan, const char *how, const char *element,
                                      struct c_expression *vector)
{
    uint32_t lanes = plan->interface->program->lanes;
    return call_of(plan, text_format(plan->arena, "%s_%s%u", how, element, lanes), vector, NULL);
}

/* ---- Operands ---- */

/* The scalar that is in every lane, or NULL if the vector is not plainly one of those. */
static struct c_expression *scalar_of(struct plan *plan, const struct ir_value *value)
{
    enum ir_type element = ir_element(value->type);
    if (value->op == IR_CONSTANT && element == IR_BOOL)
        return literal_of(plan->arena, IR_INT, -value->bits, LITERAL_PLAIN);
    if (value->op == IR_CONSTANT)
        return literal_of(plan->arena, element, value->bits, LITERAL_PLAIN);
    if (value->op == IR_SPLAT && plan_of(plan, value)->nested)
        return express_exactly(plan, ir_operand(value, 0));
    return NULL;
}

static struct c_expression *splat(struct plan *plan, const char *type, struct c_expression *scalar)
{
    return c_prefix(plan->arena, C_VECTOR, text_format(plan->arena, "(%s)", type), scalar);
}

static struct c_expression *signed_view(struct plan *plan, const struct ir_value *value)
{
    if (!ir_is_integer(ir_element(value->type)))
        return express(plan, value);
    const char *type = c_type_name(value->type) + strlen("u");
    struct c_expression *scalar = scalar_of(plan, value);
    if (scalar)
        return splat(plan, type, scalar);
    struct c_expression *vector = express(plan, value);
    if (vector->kind == C_CALL && text_starts_with(vector->text, "as_u") &&
        ir_is_integer(ir_element(ir_operand(value, 0)->type)))
        return vector->operands.items[0];
    return call_of(plan, text_format(plan->arena, "as_%s", type), vector, NULL);
}

static struct c_expression *unsigned_again(struct plan *plan, const struct ir_value *value,
                                           struct c_expression *vector)
{
    return call_of(plan, text_format(plan->arena, "as_%s", c_type_name(value->type)), vector, NULL);
}

/* ---- Operators ---- */

typedef struct c_expression *viewer(struct plan *plan, const struct ir_value *value);

/* C spreads a scalar over the other operand's lanes by itself. */
static struct c_expression *binary(struct plan *plan, const struct ir_value *value, viewer *view)
{
    const struct ir_value *second = ir_operand(value, 1);
    bool is_shift = value->op == IR_SHL || value->op == IR_SHR || value->op == IR_USHR;
    struct c_expression *right =
        ir_is_vector(second->type) ? scalar_of(plan, second) : express_exactly(plan, second);
    struct c_expression *left = right || is_shift ? NULL : scalar_of(plan, ir_operand(value, 0));
    return c_binary(
        plan->arena, C_VECTOR, value->op == IR_BELOW ? C_LT : express_operators[value->op],
        left ? left : view(plan, ir_operand(value, 0)), right ? right : view(plan, second));
}

static struct c_expression *comparison(struct plan *plan, const struct ir_value *value)
{
    bool orders = value->op >= IR_LT && value->op <= IR_GE;
    struct c_expression *mask = binary(plan, value, orders ? signed_view : express);
    return is_wide(ir_operand(value, 0)->type) ? turn_into(plan, "convert", "int", mask) : mask;
}

/* A helper of the prelude that is named after the first operand's type. */
static const char *helper_for(struct plan *plan, const struct ir_value *value, const char *name)
{
    return text_format(plan->arena, "%s_%s", c_type_name(ir_operand(value, 0)->type), name);
}

static bool moves_rows(const struct ir_value *value)
{
    return value->op == IR_READ_ROWS || value->op == IR_WRITE_ROWS;
}

static struct c_expression *call_with_operands(struct plan *plan, const struct ir_value *value,
                                               const char *name)
{
    struct c_expression *call = express_call(plan, value->type, name);
    if (ir_uses_memory(value)) {
        const char *array = plan->interface->memories[value->memory->id].name;
        VEC_PUSH(plan->arena, call->operands, c_atom(plan->arena, C_OTHER, array));
    }
    if (moves_rows(value)) {
        const char *array = plan->interface->memories[value->memory->rows_of->id].name;
        VEC_PUSH(plan->arena, call->operands, c_atom(plan->arena, C_OTHER, array));
    }
    VEC_EACH (operand, value->operands)
        VEC_PUSH(plan->arena, call->operands, express_exactly(plan, operand));
    return call;
}

static struct c_expression *division(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *divisor = ir_operand(value, 1);
    if (!ir_is_integer(ir_element(value->type)))
        return value->op == IR_DIV ? binary(plan, value, express)
                                   : call_with_operands(plan, value, "fmod");
    if (divisor->op == IR_CONSTANT && !ir_is_constant(divisor, 0) && !ir_is_constant(divisor, -1))
        return unsigned_again(plan, value, binary(plan, value, signed_view));
    plan->interface->uses_double = true;
    return call_with_operands(
        plan, value, helper_for(plan, value, value->op == IR_DIV ? "divide" : "remainder"));
}

static struct c_expression *selection(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *mask = ir_operand(value, 0);
    struct c_expression *condition = express(plan, mask);
    if (ir_is_vector(mask->type) && is_wide(value->type))
        condition = turn_into(plan, "convert", "long", condition);
    struct c_expression *choice = c_compose(plan->arena, C_CONDITIONAL, C_VECTOR, "");
    VEC_PUSH(plan->arena, choice->operands, condition);
    VEC_PUSH(plan->arena, choice->operands, express(plan, ir_operand(value, 1)));
    VEC_PUSH(plan->arena, choice->operands, express(plan, ir_operand(value, 2)));
    return choice;
}

static struct c_expression *conversion(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *operand = ir_operand(value, 0);
    enum ir_type from = ir_element(operand->type);
    enum ir_type to = ir_element(value->type);
    if (from == to)
        return express(plan, operand);
    if (ir_is_integer(to) && (from == IR_FLOAT || from == IR_DOUBLE))
        return call_with_operands(plan, value,
                                  helper_for(plan, value, to == IR_INT ? "to_int" : "to_long"));
    struct c_expression *source =
        to == IR_INT ? express(plan, operand) : signed_view(plan, operand);
    if (from == IR_BOOL)
        source = c_prefix(plan->arena, C_VECTOR, "-", source);
    return call_of(plan, text_format(plan->arena, "convert_%s", c_type_name(value->type)), source,
                   NULL);
}

static struct c_expression *narrowing(struct plan *plan, const struct ir_value *value)
{
    struct c_expression *narrow = turn_into(plan, "convert", c_element_name((char)value->index),
                                            express(plan, ir_operand(value, 0)));
    return turn_into(plan, "convert", "uint", narrow);
}

/* "sin" and "float_pow" have the helpers "float8_sin" and "float8_pow". */
static struct c_expression *builtin_call(struct plan *plan, const struct ir_value *value)
{
    const char *name = value->builtin->name;
    if (ir_calls_builtin(value, BUILTIN_KEEPS_BITS))
        return unsigned_again(plan, value, express(plan, ir_operand(value, 0)));
    const char *untyped = ir_calls_builtin(value, BUILTIN_HELPER) ? strchr(name, '_') + 1 : name;
    const char *helper = helper_for(plan, value, untyped);
    return call_with_operands(plan, value,
                              prelude_has(&plan->interface->helpers, helper) ? helper : name);
}

/* ---- Memory ---- */

static struct c_expression *call_on_array(struct plan *plan, const struct ir_value *value,
                                          const char *verb)
{
    struct arena *arena = plan->arena;
    const char *suffix =
        prelude_memory_suffix(arena, moves_rows(value) ? value->memory->rows_of : value->memory);
    return call_with_operands(plan, value, text_format(arena, "%s_%s", verb, suffix));
}

static struct c_expression *consecutive_access(struct plan *plan, const struct ir_value *value)
{
    bool stores = value->op == IR_STORE_LANES;
    if (!ir_is_constant(VEC_LAST(value->operands), true))
        return call_on_array(plan, value, stores ? "store" : "load");
    struct c_expression *call = call_on_array(plan, value, stores ? "store_all" : "load_all");
    call->operands.count--; /* the mask */
    return call;
}

struct c_expression *express_on_vectors(struct plan *plan, const struct ir_value *value)
{
    struct arena *arena = plan->arena;
    switch (value->op) {
    case IR_CONSTANT: return splat(plan, c_type_name(value->type), scalar_of(plan, value));
    case IR_SPLAT:
        return splat(plan, c_type_name(value->type), express_exactly(plan, ir_operand(value, 0)));
    case IR_LANE: return call_with_operands(plan, value, "lane_numbers");
    case IR_ANY_LANE: return call_with_operands(plan, value, "any_lane");
    case IR_FIRST_LANE: {
        struct c_expression *lane = c_compose(arena, C_SUFFIX, c_type_of(value->type), ".s0");
        VEC_PUSH(arena, lane->operands, signed_view(plan, ir_operand(value, 0)));
        return lane;
    }
    case IR_NEG:
    case IR_NOT:
        return c_prefix(arena, C_VECTOR, value->op == IR_NEG ? "-" : "~",
                        express(plan, ir_operand(value, 0)));
    case IR_DIV:
    case IR_REM: return division(plan, value);
    case IR_SHR: return unsigned_again(plan, value, binary(plan, value, signed_view));
    case IR_MIN:
    case IR_MAX:
        return unsigned_again(plan, value,
                              call_of(plan, ir_ops[value->op].name,
                                      signed_view(plan, ir_operand(value, 0)),
                                      signed_view(plan, ir_operand(value, 1))));
    case IR_SELECT: return selection(plan, value);
    case IR_CONVERT: return conversion(plan, value);
    case IR_NARROW: return narrowing(plan, value);
    case IR_BUILTIN: return builtin_call(plan, value);
    case IR_LOAD_LANES:
    case IR_STORE_LANES: return consecutive_access(plan, value);
    case IR_READ_ROWS:
    case IR_WRITE_ROWS:
    case IR_MARK_ROWS:
    case IR_LOAD_SPACED:
    case IR_GATHER:
    case IR_SCATTER: return call_on_array(plan, value, ir_ops[value->op].name);
    default:
        return ir_element(value->type) == IR_BOOL && value->op >= IR_EQ
                   ? comparison(plan, value)
                   : binary(plan, value, express);
    }
}
