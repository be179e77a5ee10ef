/* The cost model that chooses between lanes and scalar code. */
#ifndef CODEGEN_LANES_COSTS_H
#define CODEGEN_LANES_COSTS_H

#include "codegen/ir/ir.h"

/* Guesses at one work-item's time, to compare with each other. The function is one for
 * find_patterns(), and is left as that leaves it. */
double costs_in_scalars(struct ir_function *function);
double costs_in_lanes(struct ir_function *function, uint32_t lanes);

#endif
