/* Making and comparing C's trees. */
#include "codegen/emit/syntax.h"

#include "support/text.h"

const char *c_type_name(enum ir_type type)
{
#define WIDTHS(scalar, lane)                            \
    {                                                   \
        scalar, lane "2", lane "4", lane "8", lane "16" \
    }
    static const char *const names[][IR_TYPE_COUNT / IR_DOUBLING] = {
        [IR_VOID] = {"void"},
        [IR_BOOL] = WIDTHS("bool", "int"),
        [IR_INT] = WIDTHS("int", "uint"),
        [IR_LONG] = WIDTHS("long", "ulong"),
        [IR_FLOAT] = WIDTHS("float", "float"),
        [IR_DOUBLE] = WIDTHS("double", "double"),
    };
    return names[ir_element(type)][type / IR_DOUBLING];
}

const char *c_element_name(char element)
{
    switch (element) {
    case 'Z': return "uchar";
    case 'B': return "char";
    case 'C': return "ushort";
    case 'S': return "short";
    case 'L': return "int";
    default: return c_type_name(ir_type_of(element));
    }
}

const char *c_space_prefix(enum address_space space)
{
    static const char *const prefixes[] = {
        [SPACE_GLOBAL] = "global ",
        [SPACE_CONSTANT] = "constant ",
        [SPACE_LOCAL] = "local ",
        [SPACE_PRIVATE] = "",
    };
    return prefixes[space];
}

enum c_type c_type_of(enum ir_type type)
{
    static const enum c_type types[] = {
        [IR_VOID] = C_OTHER, [IR_BOOL] = C_TRUTH, [IR_INT] = C_INT,
        [IR_LONG] = C_LONG,  [IR_FLOAT] = C_REAL, [IR_DOUBLE] = C_REAL,
    };
    return ir_is_vector(type) ? C_VECTOR : types[type];
}

struct c_expression *c_compose(struct arena *arena, enum c_expression_kind kind, enum c_type type,
                               const char *text)
{
    struct c_expression *expression = ARENA_NEW(arena, struct c_expression);
    *expression = (struct c_expression){.kind = kind, .type = type, .text = text};
    return expression;
}

struct c_expression *c_atom(struct arena *arena, enum c_type type, const char *text)
{
    return c_compose(arena, C_ATOM, type, text);
}

struct c_expression *c_read(struct arena *arena, struct c_variable *variable)
{
    struct c_expression *read = c_compose(arena, C_VARIABLE, c_type_of(variable->type), "");
    read->variable = variable;
    return read;
}

struct c_expression *c_prefix(struct arena *arena, enum c_type type, const char *prefix,
                              struct c_expression *operand)
{
    struct c_expression *expression = c_compose(arena, C_PREFIX, type, prefix);
    VEC_PUSH(arena, expression->operands, operand);
    return expression;
}

struct c_expression *c_binary(struct arena *arena, enum c_type type, enum c_operator op,
                              struct c_expression *left, struct c_expression *right)
{
    struct c_expression *expression = c_compose(arena, C_BINARY, type, "");
    expression->op = op;
    VEC_PUSH(arena, expression->operands, left);
    VEC_PUSH(arena, expression->operands, right);
    return expression;
}

struct c_expression *c_negate(struct arena *arena, struct c_expression *condition)
{
    static const enum c_operator opposites[] = {
        [C_LT] = C_GE, [C_LE] = C_GT, [C_GT] = C_LE,       [C_GE] = C_LT,
        [C_EQ] = C_NE, [C_NE] = C_EQ, [C_BOTH] = C_EITHER, [C_EITHER] = C_BOTH,
    };
    if (condition->kind == C_PREFIX && text_equal(condition->text, "!"))
        return condition->operands.items[0];
    if (condition->kind != C_BINARY)
        return c_prefix(arena, C_TRUTH, "!", condition);

    struct c_expression *left = condition->operands.items[0];
    struct c_expression *right = condition->operands.items[1];
    if (condition->op == C_BOTH || condition->op == C_EITHER) {
        left = c_negate(arena, left);
        right = c_negate(arena, right);
    } else if (left->type == C_REAL && condition->op != C_EQ && condition->op != C_NE) {
        return c_prefix(arena, C_TRUTH, "!", condition);
    }
    return c_binary(arena, C_TRUTH, opposites[condition->op], left, right);
}

bool c_same(const struct c_expression *left, const struct c_expression *right)
{
    if (left->kind != right->kind || left->op != right->op || left->variable != right->variable ||
        left->operands.count != right->operands.count || !text_equal(left->text, right->text))
        return false;
    for (uint32_t i = 0; i < left->operands.count; i++) {
        if (!c_same(left->operands.items[i], right->operands.items[i]))
            return false;
    }
    return true;
}

bool c_mentions(const struct c_expression *expression, const struct c_variable *variable)
{
    VEC_EACH (operand, expression->operands) {
        if (c_mentions(operand, variable))
            return true;
    }
    return expression->variable == variable;
}

struct c_statement *c_append(struct arena *arena, c_statements *list, enum c_statement_kind kind,
                             struct c_expression *value)
{
    struct c_statement *statement = ARENA_NEW(arena, struct c_statement);
    statement->kind = kind;
    statement->value = value;
    VEC_PUSH(arena, *list, statement);
    return statement;
}

void c_assign(struct arena *arena, c_statements *list, struct c_expression *target,
              struct c_expression *value)
{
    c_append(arena, list, C_ASSIGN, value)->target = target;
}

static bool switch_completes(const struct c_statement *statement)
{
    bool has_default = false;
    VEC_EACH (arm, statement->body)
        has_default |= arm->is_default;
    return statement->broken || !has_default || c_completes(VEC_LAST(statement->body)->body);
}

bool c_completes(c_statements list)
{
    if (list.count == 0)
        return true;
    const struct c_statement *last = VEC_LAST(list);
    switch (last->kind) {
    case C_THROW:
    case C_RETURN:
    case C_BREAK:
    case C_CONTINUE:
    case C_GOTO: return false;
    case C_IF: return c_completes(last->body) || c_completes(last->otherwise);
    case C_LOOP: return last->value || last->broken;
    case C_SWITCH: return switch_completes(last);
    default: return true;
    }
}
