/* A kernel with barriers as phases: the code from its start, or from one barrier, to the barriers
 * and returns that come next. One thread can then run a phase for all of a group's work-items
 * before it begins another.
 *
 * Here IR_LANE stands for a work-item's place in its group. */
#ifndef CODEGEN_LANES_PHASES_H
#define CODEGEN_LANES_PHASES_H

#include "codegen/ir/ir.h"

/* A value that lives across a barrier, and is the same for the whole group. A phase reads one
 * memory and writes the other, since it runs many times. Each has one element. */
struct handover {
    const struct ir_memory *now, *next;
};

struct phases {
    ir_functions functions; /* the first starts the kernel; they have no parameters */
    VEC(struct handover) handovers;
    /* Each has one int. A phase sets the first to the number of the next, if there is one, and the
     * second to 1 if it throws. */
    const struct ir_memory *next, *failed;
};

struct barrier_outlook {
    bool is_regular; /* all of a group's work-items reach each barrier together, or one throws */
    uint32_t kept_bytes; /* that each needs to keep across them */
    uint32_t size;       /* of all the phases, in instructions; they may share code */
};

/* In both, the body must call nothing and have its private memories interleaved; it is spoilt. */
struct barrier_outlook phases_survey(struct ir_function *body);
/* The barriers must be regular. A group has so many places. */
struct phases phases_cut(struct ir_program *program, struct ir_function *body, uint32_t places);

#endif
