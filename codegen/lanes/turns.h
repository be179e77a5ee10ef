/* Who runs when. Lanes that take different ways at a branch wait at its targets, and the blocks get
 * their turns in one fixed order. So at each block it is known where other lanes may be waiting.
 * This is the partial linearisation of Moll and Hack: a branch that all running lanes take alike
 * stays a branch, unless it would pass a block at which some wait.
 *
 * A fault ends the thread's turn at all its lanes' work-items. So lanes that are sure to throw go
 * on alone and at once, and the others are dropped. */
#ifndef CODEGEN_LANES_TURNS_H
#define CODEGEN_LANES_TURNS_H

#include "codegen/ir/ir.h"

struct turn {
    uint32_t place;    /* in the order */
    bool is_doomed;    /* no return can be reached */
    bool diverges;     /* lanes may differ at its terminator; the caller's to set */
    bool gathers;      /* lanes may wait here, so there may be none when its turn comes */
    bool merges;       /* and more may come while some wait */
    uint64_t *waiting; /* a bit for each place at which other lanes may be, while it runs */
};

struct turns {
    /* Loops are unbroken in it, and so is what a block dominates in its loop. */
    ir_blocks order;
    struct turn *of; /* by block id */
    uint32_t words;  /* in a set of places */
};

/* The loops must be regular, and there must be at most one return. */
struct turns turns_create(const struct ir_function *function);

/* Follows up the blocks that diverge. Gives whether anything changed. */
bool turns_update(struct turns *turns);

bool turns_waits_at(const struct turns *turns, const struct ir_block *running,
                    const struct ir_block *place);

/* The block whose turn comes after this one's, when its lanes have gone to `target`, or to no block
 * if that is NULL. NULL if then no lanes can be anywhere. */
struct ir_block *turns_next(const struct turns *turns, const struct ir_block *block,
                            struct ir_block *target);

/* Whether lanes that take this edge drop the others. Some edge out of each block is not such. */
bool turns_is_escape(const struct turns *turns, const struct ir_block *block, uint32_t edge);

/* Whether the block's lanes may split up, escapes aside. */
bool turns_splits(const struct turns *turns, const struct ir_block *block);

/* Whether every lane runs the block, if any does. */
bool turns_has_all_lanes(const struct turns *turns, const struct ir_block *block);

#endif
