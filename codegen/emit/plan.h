/* The steps from one function's SSA to its statements, in order, and what they decide about its
 * values. Nothing is printed until all of them have run. */
#ifndef CODEGEN_EMIT_PLAN_H
#define CODEGEN_EMIT_PLAN_H

#include "codegen/emit/interface.h"

struct value_plan {
    uint32_t uses;
    struct ir_value *user; /* the last found; for a phi's operand, the end of the predecessor */
    struct ir_value *phi;  /* if that use is by one */
    bool guarded;          /* it may only be evaluated inside the conditional that uses it */
    bool guards_reads;     /* it is such a conditional, and reads memory that may change */
    bool preset;           /* it copies a phi's operand ahead of the branches that lead there */
    bool nested;           /* it is written inside its user's expression */
    struct c_variable *variable;
};

struct plan {
    struct arena *arena;
    struct interface *interface;
    struct ir_function *function;
    VEC(struct value_plan *) values;
    c_expressions results; /* where they go, if there are several */
};

/* How freely an instruction may be delayed. */
enum motion {
    MOVES_FREELY,
    MOVES_UNTIL_EFFECT, /* it reads */
    MOVES_UNTIL_ACCESS, /* it has an effect */
    MOVES_NEVER,        /* it is no expression */
};

struct value_plan *plan_of(struct plan *plan, const struct ir_value *value);
enum motion plan_motion(struct plan *plan, const struct ir_value *value);
void plan_count_uses(struct plan *plan);
struct c_variable *plan_new_variable(struct plan *plan, enum ir_type type, const char *hint);

/* Drops what nothing uses, and makes a call with one result stand for that result. */
void plan_prune(struct ir_function *function);
/* Gives each use of a slight, unnamed value its own copy. */
void plan_repeats(struct plan *plan);
/* Turns branches that only choose a value or a further branch into guarded selections. */
void plan_conditions(struct plan *plan);
/* Moves returns and constants so that fewer edges need copies. */
void plan_joins(struct plan *plan);
/* Decides which values are nested. */
void plan_nesting(struct plan *plan);
/* Gives the other values their variables, and a block to each edge that needs copies. */
void plan_variables(struct plan *plan);

#endif
