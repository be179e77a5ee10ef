/* Where each block is written, decided from the dominator tree.
 *
 * A block that one edge leads to is written at that edge. A join comes after the statement that its
 * dominator ends in or, if it lies outside that block's loop, after the loop. So every jump goes to
 * a place in an enclosing list of statements, and no scope is entered but from its top. */
#ifndef CODEGEN_EMIT_LAYOUT_H
#define CODEGEN_EMIT_LAYOUT_H

#include "codegen/emit/plan.h"

struct site {
    c_statements code;
    ir_blocks followers; /* the joins after its last statement */
    uint32_t weight;     /* about how many statements it dominates */
    bool at_edge;        /* it is written where its one edge is taken */
    bool unwritten;      /* a jump to it is a plain `return` or `continue` */
    bool returns;        /* it dominates a plain `return` */
    bool exceptional;    /* it only starts or handles an exception */
    /* Of a loop's header. */
    ir_blocks after_loop;
    struct ir_block *latch; /* the one block that jumps back, or NULL */
    struct ir_block *exit;  /* where `break` should lead, or NULL */
};

/* By block. */
struct site *layout_blocks(struct plan *plan);

/* Whether a block that `above` dominates has an edge to the target. */
bool layout_reaches(const struct ir_block *above, const struct ir_block *target);

#endif
