/* What the files that share a loop have in common. In a step, each thread computes the shared part
 * of a few iterations, and leaves in tiles what the serial part needs; the owners then replay
 * theirs. The two layouts differ in which iterations a step has.
 *
 * If an iteration would leave the loop, as by a break or a failed check, its owner ignores that
 * step and all later ones. It goes on alone, in the loop as it was written. */
#ifndef CODEGEN_TILES_SHARING_H
#define CODEGEN_TILES_SHARING_H

#include "codegen/tiles/share.h"

struct sharing {
    struct teams *teams;
    const struct split *split;
    struct group *group;
    struct ir_builder *out;
    const struct ir_memory **tiles;  /* by the id of a value handed over, or of a staged store */
    const struct ir_memory **posted; /* by the id of an invariant: its value for each work-item */
    const struct ir_memory *leaves;  /* for each work-item; NULL unless the loop has other exits */
    struct ir_value *is_waiting;
    struct ahead owner;   /* which knows the values from before the loop */
    uint32_t owned_trips; /* a variable: how many of its work-item's iterations are to be shared */
    uint32_t partials;    /* the first variable, of one for each reduction */
};

/* One of the iterations that a thread has in a step. */
struct slot {
    struct ahead ahead;
    struct ir_value *item;  /* among those of the group */
    struct ir_value *place; /* in the tiles */
};
typedef VEC(struct slot) slots;

/* ---- share.c ---- */

/* For an iteration of that work-item, once the group has waited for what the owners have posted. */
struct ahead sharing_ahead_for(struct sharing *sharing, struct ir_value *item);
void sharing_compute(struct sharing *sharing, slots all);
bool sharing_has_staged_stores(const struct sharing *sharing);
void sharing_store_staged(struct sharing *sharing, slots all);

/* ---- replay.c ---- */

/* The owner runs its iterations from `first` on that are shared, but at most `most`, on the
 * incoming values of the recurrences. The first is at this place in the tiles. */
void replay_iterations(struct sharing *sharing, struct ir_value *first, struct ir_value *most,
                       struct ir_value *place);

/* ---- The layouts, which begin once the owners have posted their invariants ---- */

void share_side_by_side(struct sharing *sharing);
void share_end_to_end(struct sharing *sharing);

#endif
