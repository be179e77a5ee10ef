/* The part of OpenCL C that the emitter writes, as trees in an arena. */
#ifndef CODEGEN_EMIT_SYNTAX_H
#define CODEGEN_EMIT_SYNTAX_H

#include "codegen/ir/ir.h"

enum c_precedence {
    BINDS_CONDITIONAL,
    BINDS_EITHER,
    BINDS_BOTH,
    BINDS_OR,
    BINDS_XOR,
    BINDS_AND,
    BINDS_EQUALITY,
    BINDS_ORDER,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_PRIMARY,
};

/* The binary operators: identifier, spelling, precedence. */
#define C_OPERATORS(X)    \
    X(MUL, "*", PRODUCT)  \
    X(DIV, "/", PRODUCT)  \
    X(REM, "%", PRODUCT)  \
    X(ADD, "+", SUM)      \
    X(SUB, "-", SUM)      \
    X(SHL, "<<", SHIFT)   \
    X(SHR, ">>", SHIFT)   \
    X(AND, "&", AND)      \
    X(XOR, "^", XOR)      \
    X(OR, "|", OR)        \
    X(LT, "<", ORDER)     \
    X(LE, "<=", ORDER)    \
    X(GT, ">", ORDER)     \
    X(GE, ">=", ORDER)    \
    X(EQ, "==", EQUALITY) \
    X(NE, "!=", EQUALITY) \
    X(BOTH, "&&", BOTH)   \
    X(EITHER, "||", EITHER)

#define AS_C_OPERATOR(id, spelling, precedence) C_##id,
enum c_operator { C_OPERATORS(AS_C_OPERATOR) };

/* An expression's type in C, which for an integer may differ from its type in the IR. */
enum c_type {
    C_TRUTH,  /* 0 or 1, as a bool or an int */
    C_NARROW, /* promoted to int by operators, but not by overloaded functions */
    C_SIZE,
    C_INT,
    C_UINT,
    C_LONG,
    C_ULONG,
    C_REAL,
    C_VECTOR, /* of a mask it is signed, and of other integers unsigned */
    C_OTHER,
};

struct c_variable {
    enum ir_type type;
    const char *hint; /* or NULL */
    const char *name; /* a parameter has one from the start */
    struct c_home *home;
    struct c_copy *overwritten_by; /* while the copies of one edge are put in order */
};
typedef VEC(struct c_variable *) c_variables;

enum c_expression_kind {
    C_ATOM,        /* text */
    C_VARIABLE,    /* variable */
    C_PREFIX,      /* text, then the operand; a cast is one */
    C_SUFFIX,      /* the operand, then text */
    C_BINARY,      /* op */
    C_CONDITIONAL, /* three operands */
    C_CALL,        /* text(operands) */
    C_ELEMENT,     /* text[operand], or a scalar in memory if there is no operand */
};

typedef VEC(struct c_expression *) c_expressions;

struct c_expression {
    enum c_expression_kind kind;
    enum c_type type;
    enum c_operator op;
    const char *text;
    struct c_variable *variable;
    c_expressions operands;
};

struct c_label {
    const char *hint, *name;
    bool used;
    bool reentered; /* by a goto that comes after it */
};

enum c_statement_kind {
    C_ASSIGN,   /* target = value */
    C_EVALUATE, /* value */
    C_THROW,    /* value: a macro that returns */
    C_RETURN,   /* value, or NULL */
    C_BREAK,
    C_CONTINUE,
    C_GOTO,   /* label */
    C_LABEL,  /* label */
    C_IF,     /* value, body, otherwise */
    C_LOOP,   /* for (start; value; step) body; each of the three may be NULL */
    C_DO,     /* body, value */
    C_SWITCH, /* value; the body holds only cases */
    C_CASE,   /* keys, is_default, body */
};

typedef VEC(struct c_statement *) c_statements;

struct c_statement {
    enum c_statement_kind kind;
    struct c_expression *target, *value;
    c_statements body, otherwise;
    struct c_statement *start, *step;
    struct c_label *label;
    c_expressions keys;
    bool is_default;
    bool broken;                         /* a break leaves this loop or switch */
    bool unrolled;                       /* the driver is asked to unroll this loop */
    bool declares;                       /* the target of this assignment */
    c_variables declared_before;         /* with no value */
    const struct source_position *cited; /* in a comment, or NULL */
};

const char *c_type_name(enum ir_type type);
enum c_type c_type_of(enum ir_type type);
/* The type of a memory's elements, by descriptor letter. */
const char *c_element_name(char element);
/* With a space after it, unless it is empty. */
const char *c_space_prefix(enum address_space space);

struct c_expression *c_atom(struct arena *arena, enum c_type type, const char *text);
struct c_expression *c_read(struct arena *arena, struct c_variable *variable);
struct c_expression *c_prefix(struct arena *arena, enum c_type type, const char *prefix,
                              struct c_expression *operand);
struct c_expression *c_binary(struct arena *arena, enum c_type type, enum c_operator op,
                              struct c_expression *left, struct c_expression *right);
/* An expression of another kind, whose operands the caller adds. */
struct c_expression *c_compose(struct arena *arena, enum c_expression_kind kind, enum c_type type,
                               const char *text);
/* The opposite of a truth value, with as few `!` as NaN allows. */
struct c_expression *c_negate(struct arena *arena, struct c_expression *condition);

bool c_same(const struct c_expression *left, const struct c_expression *right);
bool c_mentions(const struct c_expression *expression, const struct c_variable *variable);

struct c_statement *c_append(struct arena *arena, c_statements *list, enum c_statement_kind kind,
                             struct c_expression *value);
void c_assign(struct arena *arena, c_statements *list, struct c_expression *target,
              struct c_expression *value);
/* Whether control may run off the end. */
bool c_completes(c_statements list);

#endif
