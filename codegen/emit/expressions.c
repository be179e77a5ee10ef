/* Signed overflow is undefined in C, so arithmetic that may wrap is done in unsigned types. One
 * unsigned operand makes a whole tree unsigned, and it turns signed again only where the sign
 * matters: `hash = 31u * hash + c` needs no cast at all. */
#include "codegen/emit/expressions.h"

#include <assert.h>
#include <string.h>

#include "codegen/emit/literals.h"
#include "codegen/emit/vectors.h"

const enum c_operator express_operators[IR_OP_COUNT] = {
    [IR_ADD] = C_ADD,  [IR_SUB] = C_SUB, [IR_MUL] = C_MUL, [IR_DIV] = C_DIV, [IR_REM] = C_REM,
    [IR_AND] = C_AND,  [IR_OR] = C_OR,   [IR_XOR] = C_XOR, [IR_SHL] = C_SHL, [IR_SHR] = C_SHR,
    [IR_USHR] = C_SHR, [IR_EQ] = C_EQ,   [IR_NE] = C_NE,   [IR_LT] = C_LT,   [IR_LE] = C_LE,
    [IR_GT] = C_GT,    [IR_GE] = C_GE,
};

static bool is_unsigned(const struct c_expression *expression)
{
    return expression->type == C_UINT || expression->type == C_ULONG;
}

static enum c_type unsigned_type(enum ir_type type)
{
    return type == IR_LONG ? C_ULONG : C_UINT;
}

static struct c_expression *cast(struct plan *plan, enum ir_type type, struct c_expression *operand)
{
    const char *prefix = text_format(plan->arena, "(%s)", c_type_name(type));
    return c_prefix(plan->arena, c_type_of(type), prefix, operand);
}

static struct c_expression *narrow(struct plan *plan, char type, struct c_expression *operand)
{
    const char *prefix = type == 'B' ? "(char)" : type == 'C' ? "(ushort)" : "(short)";
    return c_prefix(plan->arena, C_NARROW, prefix, operand);
}

struct c_expression *express(struct plan *plan, const struct ir_value *value)
{
    if (value->op == IR_CONSTANT && ir_is_vector(value->type))
        return express_on_vectors(plan, value);
    if (value->op == IR_CONSTANT)
        return literal_of(plan->arena, value->type, value->bits, LITERAL_PLAIN);
    if (value->op == IR_INPUT) {
        const char *name = plan->interface->input_names[value->input->id];
        return c_atom(plan->arena, c_type_of(value->type), name);
    }
    const struct value_plan *decided = plan_of(plan, value);
    return decided->nested ? express_operation(plan, value)
                           : c_read(plan->arena, decided->variable);
}

struct c_expression *express_exactly(struct plan *plan, const struct ir_value *value)
{
    struct c_expression *expression = express(plan, value);
    return expression->type == c_type_of(value->type) ? expression
                                                      : cast(plan, value->type, expression);
}

/* An operand of the right width, whatever its sign. */
static struct c_expression *bits_of(struct plan *plan, const struct ir_value *value)
{
    struct c_expression *expression = express(plan, value);
    return expression->type == C_SIZE ? cast(plan, IR_INT, expression) : expression;
}

static struct c_expression *signed_operand(struct plan *plan, const struct ir_value *value)
{
    struct c_expression *expression = bits_of(plan, value);
    return is_unsigned(expression) ? cast(plan, value->type, expression) : expression;
}

/* `expression` is the value's. */
static struct c_expression *make_unsigned(struct plan *plan, const struct ir_value *value,
                                          struct c_expression *expression)
{
    if (value->op == IR_CONSTANT)
        return literal_of(plan->arena, value->type, value->bits, LITERAL_UNSIGNED);
    if (is_unsigned(expression))
        return expression;
    const char *signed_cast = value->type == IR_LONG ? "(long)" : "(int)";
    if (expression->kind == C_PREFIX && text_equal(expression->text, signed_cast))
        expression = expression->operands.items[0];
    return c_prefix(plan->arena, unsigned_type(value->type),
                    value->type == IR_LONG ? "(ulong)" : "(uint)", expression);
}

static struct c_expression *unsigned_operand(struct plan *plan, const struct ir_value *value)
{
    return make_unsigned(plan, value, express(plan, value));
}

static enum c_type common_type(enum ir_type type, const struct c_expression *left,
                               const struct c_expression *right)
{
    return is_unsigned(left) || is_unsigned(right) ? unsigned_type(type) : c_type_of(type);
}

struct c_expression *express_call(struct plan *plan, enum ir_type type, const char *name)
{
    return c_compose(plan->arena, C_CALL, c_type_of(type),
                     prelude_use(&plan->interface->helpers, name));
}

/* Overloads are chosen by type, so the operands come in exactly theirs. */
static struct c_expression *call_with_operands(struct plan *plan, const struct ir_value *value,
                                               const char *name)
{
    struct c_expression *call = express_call(plan, value->type, name);
    VEC_EACH (operand, value->operands)
        VEC_PUSH(plan->arena, call->operands, express_exactly(plan, operand));
    return call;
}

static struct c_expression *signed_binary(struct plan *plan, const struct ir_value *value)
{
    return c_binary(plan->arena, c_type_of(value->type), express_operators[value->op],
                    signed_operand(plan, ir_operand(value, 0)),
                    signed_operand(plan, ir_operand(value, 1)));
}

static bool is_small_negative(const struct ir_value *value)
{
    int64_t number = (int64_t)value->bits;
    return value->op == IR_CONSTANT && ir_is_integer(value->type) && number < 0 && number > -65536;
}

static struct c_expression *arithmetic(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *first = ir_operand(value, 0);
    const struct ir_value *second = ir_operand(value, 1);
    enum c_operator op = express_operators[value->op];
    if (op != C_MUL && is_small_negative(second)) {
        op = op == C_ADD ? C_SUB : C_ADD;
        second = ir_constant(plan->function, second->type, -second->bits);
    }
    if (value->exact || !ir_is_integer(value->type)) {
        return c_binary(plan->arena, c_type_of(value->type), op, signed_operand(plan, first),
                        signed_operand(plan, second));
    }
    struct c_expression *left = bits_of(plan, first);
    struct c_expression *right = bits_of(plan, second);
    if (!is_unsigned(left) && !is_unsigned(right)) {
        if (is_small_negative(second) || (first->op == IR_CONSTANT && !is_small_negative(first)))
            left = make_unsigned(plan, first, left);
        else
            right = make_unsigned(plan, second, right);
    }
    return c_binary(plan->arena, unsigned_type(value->type), op, left, right);
}

static struct c_expression *division(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *divisor = ir_operand(value, 1);
    if (!ir_is_integer(value->type))
        return value->op == IR_DIV ? signed_binary(plan, value)
                                   : call_with_operands(plan, value, "fmod");
    bool fits = value->exact || (divisor->op == IR_CONSTANT && !ir_is_constant(divisor, -1));
    if (fits && !ir_is_constant(divisor, 0))
        return signed_binary(plan, value);
    return call_with_operands(plan, value,
                              text_format(plan->arena, "%s_%s", c_type_name(value->type),
                                          value->op == IR_DIV ? "divide" : "remainder"));
}

static struct c_expression *negation(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *operand = ir_operand(value, 0);
    if (value->exact || !ir_is_integer(value->type))
        return c_prefix(plan->arena, c_type_of(value->type), "-", signed_operand(plan, operand));
    return c_prefix(plan->arena, unsigned_type(value->type), "-", unsigned_operand(plan, operand));
}

static struct c_expression *mask(struct plan *plan, const struct ir_value *value)
{
    return value->op == IR_CONSTANT
               ? literal_of(plan->arena, value->type, value->bits, LITERAL_MASK)
               : bits_of(plan, value);
}

static struct c_expression *bitwise(struct plan *plan, const struct ir_value *value)
{
    struct c_expression *left = mask(plan, ir_operand(value, 0));
    struct c_expression *right = mask(plan, ir_operand(value, 1));
    enum c_type type = common_type(value->type, left, right);
    if (value->type == IR_BOOL) {
        enum c_operator op = value->op == IR_AND ? C_BOTH : value->op == IR_OR ? C_EITHER : C_NE;
        return c_binary(plan->arena, C_TRUTH, op, left, right);
    }
    if (value->op == IR_XOR && ir_is_constant(ir_operand(value, 1), -1) && left->type != C_TRUTH)
        return c_prefix(plan->arena, type, "~", left);
    return c_binary(plan->arena, type, express_operators[value->op], left, right);
}

/* OpenCL masks the distance as Java does, but warns of a constant that needs it. */
static struct c_expression *shift(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *distance = ir_operand(value, 1);
    if (distance->op == IR_CONSTANT) {
        uint64_t largest = value->type == IR_LONG ? 63 : 31;
        distance = ir_constant(plan->function, IR_INT, distance->bits & largest);
    }
    struct c_expression *left = value->op == IR_SHR ? signed_operand(plan, ir_operand(value, 0))
                                                    : unsigned_operand(plan, ir_operand(value, 0));
    return c_binary(plan->arena, common_type(value->type, left, left), express_operators[value->op],
                    left, bits_of(plan, distance));
}

/* Compilers warn of a comparison that always goes one way, unless it has a cast. */
static bool looks_futile(const struct c_expression *side, const struct c_expression *other_side,
                         const struct ir_value *other)
{
    if (other->op != IR_CONSTANT)
        return side->type != C_REAL && c_same(side, other_side);
    return side->type == C_NARROW ? other->bits > INT8_MAX : side->type == C_TRUTH;
}

static struct c_expression *comparison(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *first = ir_operand(value, 0);
    const struct ir_value *second = ir_operand(value, 1);
    struct c_expression *left = signed_operand(plan, first);
    struct c_expression *right = signed_operand(plan, second);
    if (left->type == C_TRUTH && ir_is_constant(second, 0) &&
        (value->op == IR_EQ || value->op == IR_NE))
        return value->op == IR_NE ? left : c_negate(plan->arena, left);
    if (looks_futile(left, right, second))
        left = cast(plan, first->type, left);
    else if (looks_futile(right, left, first))
        right = cast(plan, first->type, right);
    return c_binary(plan->arena, C_TRUTH, express_operators[value->op], left, right);
}

static bool is_truth_constant(const struct ir_value *value)
{
    return (value->type == IR_BOOL || value->type == IR_INT) &&
           (ir_is_constant(value, 0) || ir_is_constant(value, 1));
}

/* `condition ? other : constant` of truth values. */
static struct c_expression *logic(struct plan *plan, struct c_expression *condition,
                                  struct c_expression *other, bool constant)
{
    if (constant)
        return c_binary(plan->arena, C_TRUTH, C_EITHER, c_negate(plan->arena, condition), other);
    return c_binary(plan->arena, C_TRUTH, C_BOTH, condition, other);
}

static struct c_expression *selection(struct plan *plan, const struct ir_value *value)
{
    struct arena *arena = plan->arena;
    const struct ir_value *first = ir_operand(value, 1);
    const struct ir_value *second = ir_operand(value, 2);
    struct c_expression *condition = express(plan, ir_operand(value, 0));
    struct c_expression *if_true = bits_of(plan, first);
    struct c_expression *if_false = bits_of(plan, second);
    if (is_truth_constant(first) && is_truth_constant(second) && first != second)
        return first->bits ? condition : c_negate(arena, condition);
    if (if_true->type == C_TRUTH && is_truth_constant(second))
        return logic(plan, condition, if_true, second->bits);
    if (if_false->type == C_TRUTH && is_truth_constant(first))
        return logic(plan, c_negate(arena, condition), if_false, first->bits);

    bool swaps = condition->kind == C_PREFIX && text_equal(condition->text, "!");
    struct c_expression *choice =
        c_compose(arena, C_CONDITIONAL, common_type(value->type, if_true, if_false), "");
    VEC_PUSH(arena, choice->operands, swaps ? c_negate(arena, condition) : condition);
    VEC_PUSH(arena, choice->operands, swaps ? if_false : if_true);
    VEC_PUSH(arena, choice->operands, swaps ? if_true : if_false);
    return choice;
}

static struct c_expression *conversion(struct plan *plan, const struct ir_value *value)
{
    const struct ir_value *operand = ir_operand(value, 0);
    if (operand->type == value->type || (operand->type == IR_BOOL && value->type == IR_INT))
        return express(plan, operand);
    if (ir_is_integer(value->type) && c_type_of(operand->type) == C_REAL) {
        return call_with_operands(plan, value,
                                  text_format(plan->arena, "%s_to_%s", c_type_name(operand->type),
                                              c_type_name(value->type)));
    }
    return cast(plan, value->type,
                value->type == IR_INT ? bits_of(plan, operand) : signed_operand(plan, operand));
}

/* A function that the user named may be declared with other types than the Java method. */
static struct c_expression *foreign_call(struct plan *plan, const struct ir_value *value)
{
    struct c_expression *call = call_with_operands(plan, value, value->builtin->name);
    const char *letters = value->builtin->descriptor + 1;
    for (uint32_t i = 0; i < call->operands.count; i++) {
        if (strchr("BCS", letters[i]))
            call->operands.items[i] = narrow(plan, letters[i], call->operands.items[i]);
    }
    return value->type == IR_VOID || plan_of(plan, value)->uses == 0
               ? call
               : cast(plan, value->type, call);
}

static struct c_expression *work_item(struct plan *plan, const struct ir_value *value)
{
    const char *text = text_format(plan->arena, "get_%s(%u)", ir_ops[value->op].name, value->index);
    return c_atom(plan->arena, C_SIZE, text);
}

/* An index that is used is not negative, so its sign does not matter. */
struct c_expression *express_element(struct plan *plan, const struct ir_value *access)
{
    return interface_element(plan->interface, plan->function, access->memory,
                             express(plan, ir_operand(access, 0)));
}

static struct c_expression *address_of(struct plan *plan, const struct ir_value *access)
{
    return c_prefix(plan->arena, C_OTHER, "&", express_element(plan, access));
}

static struct c_expression *word_load(struct plan *plan, const struct ir_value *value)
{
    const char *prefix =
        text_format(plan->arena, "*(%sconst int *)", c_space_prefix(value->memory->space));
    return c_prefix(plan->arena, C_INT, prefix, address_of(plan, value));
}

/* OpenCL names those on longs differently, and those on reals are helpers. */
static const char *atomic_name(struct arena *arena, const struct ir_value *value)
{
    const char *name = ir_atomic_names[value->atomic];
    if (ir_is_integer(value->type))
        return text_format(arena, value->type == IR_INT ? "atomic_%s" : "atom_%s", name);
    return text_format(arena, "%s_into_%s", name, prelude_memory_suffix(arena, value->memory));
}

static struct c_expression *atomic_call(struct plan *plan, const struct ir_value *value)
{
    struct arena *arena = plan->arena;
    struct c_expression *call = express_call(plan, value->type, atomic_name(arena, value));
    VEC_PUSH(arena, call->operands, address_of(plan, value));
    for (uint32_t i = 1; i < value->operands.count; i++)
        VEC_PUSH(arena, call->operands, express_exactly(plan, ir_operand(value, i)));
    return call;
}

/* Several results come back through pointers. */
static void pass_results(struct plan *plan, const struct ir_value *call, c_expressions *arguments)
{
    for (uint32_t i = 0; i < call->callee->results.count; i++) {
        const struct ir_value *result = call->next;
        while (result->op == IR_RESULT && result->index != i)
            result = result->next;
        struct c_variable *variable =
            result->op == IR_RESULT
                ? plan_of(plan, result)->variable
                : plan_new_variable(plan, call->callee->results.items[i], "unused");
        VEC_PUSH(plan->arena, *arguments,
                 c_prefix(plan->arena, C_OTHER, "&", c_read(plan->arena, variable)));
    }
}

static struct c_expression *own_call(struct plan *plan, const struct ir_value *value)
{
    const char *name = plan->interface->signatures[value->callee->id].name;
    struct c_expression *call = c_compose(plan->arena, C_CALL, c_type_of(value->type), name);
    VEC_EACH (operand, value->operands)
        VEC_PUSH(plan->arena, call->operands, express(plan, operand));
    if (value->callee->results.count > 1)
        pass_results(plan, value, &call->operands);
    interface_pass(plan->interface, plan->function, value->callee, &call->operands);
    return call;
}

struct c_expression *express_operation(struct plan *plan, const struct ir_value *value)
{
    static const char *const pending[] = {"pending->code", "pending->first", "pending->second"};
    if (works_on_vectors(value))
        return express_on_vectors(plan, value);
    switch (value->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL: return arithmetic(plan, value);
    case IR_DIV:
    case IR_REM: return division(plan, value);
    case IR_NEG: return negation(plan, value);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return bitwise(plan, value);
    case IR_SHL:
    case IR_SHR:
    case IR_USHR: return shift(plan, value);
    case IR_MIN:
    case IR_MAX: return call_with_operands(plan, value, ir_ops[value->op].name);
    case IR_NOT: return c_negate(plan->arena, express(plan, ir_operand(value, 0)));
    case IR_EQ:
    case IR_NE:
    case IR_LT:
    case IR_LE:
    case IR_GT:
    case IR_GE: return comparison(plan, value);
    case IR_BELOW:
        return c_binary(plan->arena, C_TRUTH, C_LT, unsigned_operand(plan, ir_operand(value, 0)),
                        unsigned_operand(plan, ir_operand(value, 1)));
    case IR_SELECT: return selection(plan, value);
    case IR_CONVERT: return conversion(plan, value);
    case IR_NARROW: return narrow(plan, (char)value->index, express(plan, ir_operand(value, 0)));
    case IR_BUILTIN: return call_with_operands(plan, value, value->builtin->name);
    case IR_FOREIGN: return foreign_call(plan, value);
    case IR_GLOBAL_ID:
    case IR_LOCAL_ID:
    case IR_GROUP_ID:
    case IR_LOCAL_SIZE: return work_item(plan, value);
    case IR_ITEM_NUMBER: return express_call(plan, IR_LONG, "item_number");
    case IR_GROUP_NUMBER: return express_call(plan, IR_INT, "group_number");
    case IR_LOAD: return express_element(plan, value);
    case IR_LOAD_WORD: return word_load(plan, value);
    case IR_ADDRESS: return c_prefix(plan->arena, C_INT, "(int)(size_t)", address_of(plan, value));
    case IR_ATOMIC: return atomic_call(plan, value);
    case IR_CALL: return own_call(plan, value);
    default:
        assert(value->op == IR_PENDING);
        return c_compose(plan->arena, C_ELEMENT, c_type_of(value->type), pending[value->index]);
    }
}
