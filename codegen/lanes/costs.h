/* The cost model that chooses between lanes and scalar code. */
#ifndef CODEGEN_LANES_COSTS_H
#define CODEGEN_LANES_COSTS_H

#include "codegen/ir/ir.h"

/* How many times as fast as scalar code so many lanes are likely to be. The
 * function is one for find_patterns(), and is left as that leaves it. */
double costs_gain_from_lanes(struct ir_function *function, uint32_t lanes);

/* Whether it has long loops, and each sums integers along a row. In scalar code the driver puts its
 * vectors along such a loop, which beats turning the rows. Takes the function in the same way. */
bool costs_loops_sum_rows(struct ir_function *function);

#endif
