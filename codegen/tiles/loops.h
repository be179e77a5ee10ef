/* Counted loops that hold no other, in the terms that tiles need. The flow must be analysed. */
#ifndef CODEGEN_TILES_LOOPS_H
#define CODEGEN_TILES_LOOPS_H

#include "codegen/ir/trips.h"

struct inner_loop {
    struct ir_block *header, *entry, *latch;
    ir_blocks blocks; /* in reverse postorder */
    uint32_t size;    /* in instructions */
    struct ir_counted_loop counted;
    bool has_other_exits; /* than the header's */
};

/* Gives NULL, or what keeps the loop from being one. */
const char *match_inner_loop(const struct ir_function *function, struct ir_block *header,
                             struct inner_loop *loop);

bool loop_has(const struct inner_loop *loop, const struct ir_value *value);
/* Whether the value is a phi of the header. */
bool loop_carries(const struct inner_loop *loop, const struct ir_value *value);
/* Whether each iteration that ends normally runs the block. */
bool loop_always_runs(const struct inner_loop *loop, const struct ir_block *block);
/* The value of such a phi in the first iteration, and in the next. */
struct ir_value *loop_first(const struct inner_loop *loop, const struct ir_value *phi);
struct ir_value *loop_next(const struct inner_loop *loop, const struct ir_value *phi);

/* An induction is an int phi of a header to which each iteration adds, or from which it subtracts,
 * a value from outside the loop. Gives that ADD or SUB, or NULL for any other value. */
const struct ir_value *induction_update(const struct ir_value *phi);
/* Its other operand. */
const struct ir_value *induction_amount(const struct ir_value *phi);

#endif
