/* The code with which a group runs one loop for all its work-items. */
#ifndef CODEGEN_TILES_SHARE_H
#define CODEGEN_TILES_SHARE_H

#include "codegen/tiles/ahead.h"
#include "codegen/tiles/split.h"

/* The first threads of a group each own one work-item. Each value of the body has a variable there,
 * and each phi another, for what comes into its block. */
struct teams {
    struct group *group;
    uint32_t depth; /* the iterations that a thread computes in one step */
    uint32_t tile_length;
    struct ir_value *owner, *is_owner; /* the thread's number, and whether it is one of those */
    struct ir_value *ids[3];           /* of its work-item */
    uint32_t first_value, first_incoming;
    VEC(const struct ir_memory *) tiles; /* which the loops reuse */
};

/* In an owner: makes an array with an element for each work-item, and stores the value as its own.
 */
const struct ir_memory *teams_post(struct teams *teams, const char *name, struct ir_value *value);

/* How many tiles of 32-bit elements the loop needs. */
uint32_t share_tile_words(const struct ir_function *body, const struct split *split);

/* For the owners whose work-items wait at the loop's header, this advances the incoming values by
 * as many iterations as it safely can, which is mostly all. The whole group must run it. */
void share_loop(struct teams *teams, const struct split *split, struct ir_value *is_waiting);

#endif
