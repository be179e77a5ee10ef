/* The trips of a loop: how values move from one to the next, and how many there are. */
#ifndef CODEGEN_LANES_TRIPS_H
#define CODEGEN_LANES_TRIPS_H

#include "codegen/ir/trips.h"
#include "codegen/lanes/strides.h"

/* If it is known, each trip adds `amount` to the value, wrapping. */
struct trip_step {
    bool is_known;
    int32_t amount;
};

static inline bool trip_step_is(struct trip_step step, int32_t amount)
{
    return step.is_known && step.amount == amount;
}

/* By value id. The flow must be analysed. */
const struct trip_step *trips_find_steps(const struct ir_function *function,
                                         const struct ir_block *header);

/* Two ints that are computed in the header. */
struct trip {
    struct ir_value *number;  /* from 0 */
    struct ir_value *to_come; /* after this one */
};

/* For a regular loop that counts up by one to a fixed limit. Give the strides only if it makes at
 * most INT_MAX trips; otherwise the two ints are unsigned. With strides, a loop whose lanes start
 * at different numbers but plainly make equally many trips now tests that count. */
struct trip trips_count(struct ir_function *function, struct ir_block *header,
                        const struct ir_counted_loop *loop, const struct stride *strides);

#endif
