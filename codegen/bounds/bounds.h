/* Range analysis, finished at launch.
 *
 * Most indices depend on ids, scalars and lengths, which the translator does not know and the host
 * does. So the translator cuts out of the kernel a small program over intervals, with the calls
 * unfolded and the control flow reduced to what each branch says about its operands. Run on the
 * widest inputs, it proves what always holds. Run on the values of a launch, it says which checks
 * cannot fail, which arithmetic cannot wrap, what is read and written, how much is allocated, and
 * how long a work-item can run. */
#ifndef CODEGEN_BOUNDS_BOUNDS_H
#define CODEGEN_BOUNDS_BOUNDS_H

#include "codegen/bounds/estimate.h"
#include "codegen/ir/sizes.h"
#include "codegen/types/options.h"
#include "codegen/types/survey.h"

enum node_kind {
    NODE_CONSTANT,  /* interval */
    NODE_PARAMETER, /* index; interval is what its type allows */
    NODE_LAUNCH,    /* op: an id, a size or the pass; index: the dimension */
    NODE_APPLY,     /* op on a and b; everything if that can wrap */
    NODE_NARROW,    /* a if that is within interval, or else interval */
    NODE_ASSUME,    /* the part of a for which `a op b` can be true */
    NODE_JOIN,      /* a or b */
    NODE_LOOP,      /* the same, but b comes round a loop, and so from a later node */
    NODE_COUNTER,   /* a loop node that is known to move on with every round */
    NODE_GUARD,     /* a, or empty if b is */
};

/* Operands are earlier nodes. */
struct node {
    enum node_kind kind;
    enum ir_op op;
    uint32_t a, b, index;
    struct interval interval;
};

enum { NODE_OF_NOTHING, NODE_OF_ANYTHING };

enum finding_kind {
    FINDING_CHECK,   /* subject: a fact, which needs the node to be true */
    FINDING_EXACT,   /* subject: a fact, which needs the node not to wrap */
    FINDING_READ,    /* subject: a parameter; the node is the index */
    FINDING_WRITE,   /* likewise */
    FINDING_CERTAIN, /* likewise, for a write that every work-item makes unless it throws */
    FINDING_RESERVE, /* subject: a size; the node is the length */
    FINDING_TALLY,   /* subject: a size; the node's high end is how often the instruction runs */
    FINDING_EXIT,    /* a side exit; it has no subject */
    FINDING_WORK, /* subject: a number of instructions; the node's high end is how often they run */
};

/* What one instruction means in one chain of calls. It counts unless `reach` is empty. */
struct finding {
    enum finding_kind kind;
    uint32_t subject, node, reach;
    const struct source_position *position; /* or NULL */
};

struct bounds {
    VEC(struct node) nodes;
    VEC(struct finding) findings;
    ir_sizes sizes;
    const struct parameter *parameters;
    uint32_t parameter_count, fact_count, check_count;
};

/* Applies to the program what holds at every launch, and numbers the facts that may hold at some.
 * The sizes and parameters of the bounds must be set. The program must be ordered. */
void analyse_bounds(struct ir_program *program, struct bounds *bounds);

/* ---- facts.c ---- */

/* Rewrites the instruction as if its fact always held. The function must be simplified next. */
void rely_on_fact(struct ir_function *function, struct ir_value *value);
/* Does so wherever the fact is true, and for each check that the level leaves out. `facts` may be
 * NULL. */
void rely_on_facts(struct ir_program *program, const bool *facts, enum check_level level);

/* ---- extract.c ---- */

/* Fills in nodes and findings, and gives the instruction that each fact is about. */
ir_values extract_bounds(struct ir_program *program, struct bounds *bounds);

/* ---- evaluate.c ---- */

struct evaluation {
    struct survey survey; /* first, so that a pointer to it converts to this struct */
    const struct bounds *bounds;
    struct estimate *estimates;
    int64_t *made_up; /* room for the parameters of a launch that is none */
};

struct evaluation *evaluation_create(struct arena *arena, const struct bounds *bounds);
/* With no values, for all launches at once; the accesses are then not set. */
void evaluate_bounds(struct evaluation *evaluation, const struct launch_values *values);
struct outer_accesses find_outer_accesses(const struct evaluation *evaluation, uint32_t parameter);
/* For a launch in which every size and scalar is this number, and every array this long. */
void evaluate_made_up(struct evaluation *evaluation, int32_t number, int32_t length);
void evaluate_typical(struct evaluation *evaluation);

#endif
