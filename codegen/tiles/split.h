/* Splits a loop into the part that any thread can compute for any iteration, and the recurrences,
 * which the work-item's own thread must go through in order:
 *
 *     for (int k = from; k < to; k++) {
 *         float e = exp(in[k] - max);       shared
 *         out[k] = e;                       shared
 *         count += e > 1 ? 1 : 0;           reduced: any order gives the same bits
 *         sum += e;                         serial
 *         sums[k] = sum;                    staged: the value is serial, and the store is shared
 *     }
 */
#ifndef CODEGEN_TILES_SPLIT_H
#define CODEGEN_TILES_SPLIT_H

#include "codegen/tiles/steps.h"

enum role {
    ROLE_CHEAP, /* from outside the loop, or not worth passing from one thread to another */
    ROLE_SHARED,
    ROLE_REDUCED,
    ROLE_STAGED,
    ROLE_SERIAL,
};

struct reduction {
    const struct ir_value *phi;
    const struct ir_value *operation; /* one of those that add a term */
};

struct split {
    struct inner_loop loop;
    const struct step *steps;
    enum role *roles; /* by value id */
    VEC(struct reduction) reductions;
    ir_values recurrences; /* the serial phis of the header */
    ir_values stores;      /* shared and staged */
    /* What the work-item's own thread runs for each iteration. It is in the loop's order, and has
     * the branches only if some of it is conditional. */
    ir_values replayed;
    bool replays_branches;
    ir_values handed_over; /* the shared values that it uses */
    ir_values invariants;  /* the instructions before the loop whose values are used in it */
};

/* Gives NULL, or the obstacle. The function must call no other, and have its exceptions expanded.
 */
const char *split_loop(const struct ir_function *function, struct ir_block *header, bool may_reduce,
                       struct split *split);

#endif
