/* The serial part of a loop, as the owner of a work-item runs it. */
#ifndef CODEGEN_TILES_REPLAY_H
#define CODEGEN_TILES_REPLAY_H

#include "codegen/tiles/share.h"

struct replay {
    struct teams *teams;
    const struct split *split;
    const struct ahead *owner;            /* which knows the values from before the loop */
    const struct ir_memory *const *tiles; /* by the id of a value handed over, or a staged store */
    struct ir_value *first;               /* the iteration of the tiles' first column */
};

/* Runs so many iterations, on the incoming values of the recurrences. */
void replay_iterations(const struct replay *replay, struct ir_value *count);

#endif
