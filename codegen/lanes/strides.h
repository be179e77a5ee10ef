/* How each value differs from one lane to the next. */
#ifndef CODEGEN_LANES_STRIDES_H
#define CODEGEN_LANES_STRIDES_H

#include "codegen/lanes/turns.h"

/* Unless a value varies, lane k holds that of lane 0 plus k times `step`, wrapping. Only ints have
 * a step. This speaks of the lanes that compute the value together. */
struct stride {
    bool is_known, varies;
    int32_t step;
};

static inline bool stride_is_uniform(struct stride stride)
{
    return !stride.varies && stride.step == 0;
}

/* Whether a load at such an index can pick its elements from a few whole vectors. */
static inline bool stride_is_short(struct stride stride)
{
    return !stride.varies && stride.step >= 2 && stride.step <= 4;
}

/* Whether a load is one access for all the lanes, or they are several vectors that take turns. */
enum lane_timing { LANES_AT_ONCE, LANES_IN_TURN };

enum parameter_form { PARAMETERS_UNIFORM, PARAMETERS_VARY };

/* Gives the strides by value id, and completes the turns. The function must call no other. */
const struct stride *find_strides(const struct ir_function *function, struct turns *turns,
                                  enum lane_timing timing, enum parameter_form form);

#endif
