/* Computing a body's values out of turn: for another work-item, or for a later iteration of a loop.
 * Only what is asked for is written, once, as straight code in which the loop's branches have
 * become masks. Nothing that is written has an effect, or can fail. */
#ifndef CODEGEN_TILES_AHEAD_H
#define CODEGEN_TILES_AHEAD_H

#include "codegen/tiles/group.h"
#include "codegen/tiles/loops.h"

struct ahead {
    struct group *group;
    const struct inner_loop *loop; /* or NULL */
    struct ir_value *ids[3];
    struct ir_value *iteration; /* counted from 0 */
    struct ir_value *mask;      /* whether there is such a work-item and iteration */
    /* Even then it might never have got here, so that what the survey proved of it is void. */
    bool is_speculative;
    /* By the id of a value of the body: its copy. The caller sets those that cannot be computed,
     * such as the phis of recurrences; an induction is computed from its first value. */
    struct ir_value **values;
    struct ir_value **masks; /* by block id */
};

/* With a mask that is true, and no ids. */
struct ahead ahead_create(struct group *group, const struct inner_loop *loop);
/* One that knows what the other does now. */
struct ahead ahead_copy(const struct ahead *other);

struct ir_value *ahead_value(struct ahead *ahead, const struct ir_value *value);
/* Whether the iteration runs this block of the loop, and goes on along this edge. */
struct ir_value *ahead_reaches(struct ahead *ahead, const struct ir_block *block);
struct ir_value *ahead_takes(struct ahead *ahead, const struct ir_block *from,
                             const struct ir_block *to);
/* How many iterations the loop's header allows, up to `most`. */
struct ir_value *ahead_trips(struct ahead *ahead, int32_t most);

#endif
