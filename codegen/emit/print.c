#include "codegen/emit/print.h"

#include <string.h>

/* ---- Expressions ---- */

#define AS_OPERATOR_INFO(id, spelling, precedence) {spelling, BINDS_##precedence},
static const struct {
    const char *spelling;
    enum c_precedence precedence;
} operators[] = {C_OPERATORS(AS_OPERATOR_INFO)};

static enum c_precedence precedence_of(const struct c_expression *expression)
{
    switch (expression->kind) {
    case C_BINARY: return operators[expression->op].precedence;
    case C_CONDITIONAL: return BINDS_CONDITIONAL;
    case C_PREFIX: return BINDS_PREFIX;
    default: return BINDS_PRIMARY;
    }
}

static bool is_comparison(enum c_precedence precedence)
{
    return precedence == BINDS_EQUALITY || precedence == BINDS_ORDER;
}

/* Besides those that C needs, there are the parentheses that compilers and readers ask for. */
static bool needs_parentheses(const struct c_expression *parent, uint32_t side)
{
    const struct c_expression *operand = parent->operands.items[side];
    enum c_precedence outer = precedence_of(parent);
    enum c_precedence inner = precedence_of(operand);
    if (inner >= BINDS_PREFIX) {
        return operand->kind == C_PREFIX && operand->text[0] == '!' && outer > BINDS_BOTH;
    }
    if (outer == BINDS_BOTH || outer == BINDS_EITHER)
        return inner <= BINDS_BOTH && inner != outer;
    if (is_comparison(outer))
        return inner <= BINDS_ORDER;
    if (outer <= BINDS_SHIFT)
        return side == 1 || operand->kind != C_BINARY || operand->op != parent->op;
    return inner < outer || (inner == outer && side == 1);
}

static void print_expression(struct lines *lines, const struct c_expression *expression,
                             uint32_t depth);

static void print_operand(struct lines *lines, const struct c_expression *operand,
                          bool parenthesised, uint32_t depth)
{
    lines_add(lines, parenthesised ? "(" : "");
    print_expression(lines, operand, depth + parenthesised);
    lines_add(lines, parenthesised ? ")" : "");
}

static void print_binary(struct lines *lines, const struct c_expression *binary, uint32_t depth)
{
    for (uint32_t side = 0; side < 2; side++) {
        const struct c_expression *operand = binary->operands.items[side];
        print_operand(lines, operand, needs_parentheses(binary, side),
                      depth + (precedence_of(operand) != precedence_of(binary)));
        if (side == 0) {
            lines_add(lines, " ");
            lines_add(lines, operators[binary->op].spelling);
            lines_gap(lines, depth);
        }
    }
}

static void print_conditional(struct lines *lines, struct c_expression *const *operands,
                              uint32_t depth)
{
    print_operand(lines, operands[0], operands[0]->kind == C_CONDITIONAL, depth + 2);
    lines_gap(lines, depth + 1);
    lines_add(lines, "? ");
    print_operand(lines, operands[1], operands[1]->kind == C_CONDITIONAL, depth + 2);
    lines_gap(lines, depth);
    lines_add(lines, ": ");
    print_expression(lines, operands[2], operands[2]->kind == C_CONDITIONAL ? depth : depth + 2);
}

static void print_expression(struct lines *lines, const struct c_expression *expression,
                             uint32_t depth)
{
    struct c_expression *const *operands = expression->operands.items;
    if (expression->kind == C_SUFFIX)
        print_operand(lines, operands[0], precedence_of(operands[0]) < BINDS_PRIMARY, depth);
    lines_add(lines, expression->variable ? expression->variable->name : expression->text);
    switch (expression->kind) {
    case C_ATOM:
    case C_SUFFIX:
    case C_VARIABLE: break;
    case C_PREFIX: {
        bool decrements = expression->text[0] == '-' && operands[0]->text[0] == '-';
        print_operand(lines, operands[0], decrements || precedence_of(operands[0]) < BINDS_PREFIX,
                      depth);
        break;
    }
    case C_BINARY: print_binary(lines, expression, depth); break;
    case C_CONDITIONAL: print_conditional(lines, operands, depth); break;
    case C_ELEMENT:
        VEC_EACH (index, expression->operands) {
            lines_add(lines, "[");
            print_expression(lines, index, depth + 2);
            lines_add(lines, "]");
        }
        break;
    case C_CALL:
        lines_add(lines, "(");
        for (uint32_t i = 0; i < expression->operands.count; i++) {
            if (i > 0) {
                lines_add(lines, ",");
                lines_gap(lines, depth + 1);
            }
            print_expression(lines, operands[i], depth + 2);
        }
        lines_add(lines, ")");
        break;
    }
}

/* ---- Statements ---- */

void print_citation(struct lines *lines, const struct source_position *position)
{
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.-";
    lines_add(lines, "// ");
    const char *place = position->file ? position->file : position->class_name;
    for (const char *at = place; *at; at++)
        text_append_bytes(&lines->line, strchr(harmless, *at) ? at : *at == '/' ? "." : "_", 1);
    if (position->line > 0)
        text_printf(&lines->line, ":%u", position->line);
}

static void print_assignment(struct lines *lines, const struct c_statement *assignment)
{
    const struct c_expression *value = assignment->value;
    if (assignment->declares)
        text_printf(&lines->line, "%s ", c_type_name(assignment->target->variable->type));
    print_expression(lines, assignment->target, 2);
    const char *spelling = "";
    if (value->kind == C_BINARY && value->op < C_LT &&
        c_same(value->operands.items[0], assignment->target)) {
        const struct c_expression *amount = value->operands.items[1];
        spelling = operators[value->op].spelling;
        if ((value->op == C_ADD || value->op == C_SUB) && assignment->target->kind != C_PREFIX &&
            (text_equal(amount->text, "1") || text_equal(amount->text, "1L"))) {
            text_printf(&lines->line, "%s%s", spelling, spelling);
            return;
        }
        value = amount;
    }
    text_printf(&lines->line, " %s=", spelling);
    lines_gap(lines, 2);
    print_expression(lines, value, 1);
}

static void print_declarations(struct lines *lines, c_variables variables)
{
    for (uint32_t i = 0; i < variables.count; i++) {
        const struct c_variable *variable = variables.items[i];
        if (i == 0 || variables.items[i - 1]->type != variable->type)
            lines_add(lines, c_type_name(variable->type));
        lines_gap(lines, 0);
        lines_add(lines, variable->name);
        bool goes_on = i + 1 < variables.count && variables.items[i + 1]->type == variable->type;
        lines_add(lines, goes_on ? "," : ";");
        if (!goes_on)
            lines_end(lines);
    }
}

static bool starts_with_declaration(const struct c_statement *statement)
{
    return statement->declares || statement->declared_before.count > 0;
}

static bool needs_braces(c_statements body)
{
    return body.count != 1 || body.items[0]->kind >= C_LABEL ||
           starts_with_declaration(body.items[0]);
}

/* Ends the line that controls the body. A closing brace is left for the caller's line. */
static void print_body(struct lines *lines, c_statements body, bool braced)
{
    lines_add(lines, braced ? " {" : "");
    lines_end(lines);
    lines->indent++;
    print_statements(lines, body);
    lines->indent--;
    lines_add(lines, braced ? "}" : "");
}

static void print_head(struct lines *lines, const char *keyword, const struct c_expression *value)
{
    text_printf(&lines->line, "%s (", keyword);
    print_expression(lines, value, 0);
    lines_add(lines, ")");
}

static const struct c_statement *else_if(const struct c_statement *choice)
{
    const struct c_statement *only =
        choice->otherwise.count == 1 ? choice->otherwise.items[0] : NULL;
    return only && only->kind == C_IF && !starts_with_declaration(only) ? only : NULL;
}

static void print_if(struct lines *lines, const struct c_statement *first)
{
    bool braced = false;
    for (const struct c_statement *choice = first; choice; choice = else_if(choice)) {
        braced |= needs_braces(choice->body) || (choice->otherwise.count > 0 && !else_if(choice) &&
                                                 needs_braces(choice->otherwise));
    }
    for (const struct c_statement *choice = first; choice; choice = else_if(choice)) {
        print_head(lines, "if", choice->value);
        print_body(lines, choice->body, braced);
        if (choice->otherwise.count == 0)
            break;
        lines_add(lines, braced ? " else" : "else");
        if (else_if(choice))
            lines_add(lines, " ");
        else
            print_body(lines, choice->otherwise, braced);
    }
}

static void print_loop(struct lines *lines, const struct c_statement *loop)
{
    if (loop->step) {
        lines_add(lines, "for (");
        if (loop->start)
            print_assignment(lines, loop->start);
        lines_add(lines, ";");
        lines_gap(lines, 0);
        print_expression(lines, loop->value, 1);
        lines_add(lines, ";");
        lines_gap(lines, 0);
        print_assignment(lines, loop->step);
        lines_add(lines, ")");
    } else if (loop->value) {
        print_head(lines, "while", loop->value);
    } else {
        lines_add(lines, "for (;;)");
    }
    print_body(lines, loop->body, needs_braces(loop->body));
}

static void print_case(struct lines *lines, const struct c_statement *arm, bool is_last)
{
    VEC_EACH (key, arm->keys) {
        if (lines->line.length > 0)
            lines_end(lines);
        lines_add(lines, "case ");
        print_expression(lines, key, 0);
        lines_add(lines, ":");
    }
    lines_add(lines, arm->is_default ? "default:" : "");
    bool declares = false;
    VEC_EACH (statement, arm->body)
        declares |= starts_with_declaration(statement);
    print_body(lines, arm->body, declares);
    if (declares)
        lines_end(lines);
    if (!is_last && arm->body.count > 0 && c_completes(arm->body)) {
        lines_add(lines, "    // falls through");
        lines_end(lines);
    }
}

static void print_switch(struct lines *lines, const struct c_statement *choice)
{
    print_head(lines, "switch", choice->value);
    lines_add(lines, " {");
    lines_end(lines);
    VEC_EACH (arm, choice->body)
        print_case(lines, arm, arm == VEC_LAST(choice->body));
    lines_add(lines, "}");
}

/* A label needs a statement after it, and a declaration is none. */
static void print_label(struct lines *lines, const struct c_label *label,
                        const struct c_statement *next)
{
    text_printf(&lines->line, "%s:%s", label->name,
                next && !starts_with_declaration(next) ? "" : ";");
    lines->indent--;
    lines_end(lines);
    lines->indent++;
}

static void print_statement(struct lines *lines, const struct c_statement *statement)
{
    switch (statement->kind) {
    case C_ASSIGN: print_assignment(lines, statement); break;
    case C_RETURN: lines_add(lines, statement->value ? "return " : "return"); /* fall through */
    case C_EVALUATE:
    case C_THROW:
        if (statement->value)
            print_expression(lines, statement->value, 0);
        break;
    case C_BREAK: lines_add(lines, "break"); break;
    case C_CONTINUE: lines_add(lines, "continue"); break;
    case C_GOTO: text_printf(&lines->line, "goto %s", statement->label->name); break;
    case C_DO:
        lines_add(lines, "do");
        print_body(lines, statement->body, true);
        print_head(lines, " while", statement->value);
        break;
    case C_IF: print_if(lines, statement); return;
    case C_LOOP: print_loop(lines, statement); return;
    default: print_switch(lines, statement); return;
    }
    lines_add(lines, statement->cited ? "; " : ";");
    if (statement->cited)
        print_citation(lines, statement->cited);
}

void print_statements(struct lines *lines, c_statements list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const struct c_statement *statement = list.items[i];
        print_declarations(lines, statement->declared_before);
        if (statement->unrolled) {
            lines_add(lines, "#pragma unroll");
            lines_end(lines);
        }
        if (statement->kind == C_LABEL)
            print_label(lines, statement->label, i + 1 < list.count ? list.items[i + 1] : NULL);
        else
            print_statement(lines, statement);
        if (lines->line.length > 0)
            lines_end(lines);
    }
}
