/* What differs between work-items that one thread runs together. */
#ifndef CODEGEN_PASSES_DIVERGENCE_H
#define CODEGEN_PASSES_DIVERGENCE_H

#include "codegen/ir/ir.h"

/* Blocks that work-items may go through differently, so that each must run them on its own. */
struct stretch {
    ir_blocks blocks;      /* in reverse postorder; control enters only at the first */
    struct ir_block *join; /* where all paths that do not throw go on; or NULL */
};

/* Bit d stands for dimension d of the range. */
struct divergence {
    uint8_t *varies_with;       /* by value id: the dimensions along which it may differ */
    struct stretch **stretches; /* by block id: the one that holds the block, or NULL */
};

/* For work-items that differ in the given dimensions. The function must call no other. Its returns
 * become one, and its flow is left analysed. */
struct divergence analyse_divergence(struct ir_function *function, uint8_t dimensions);

#endif
