/* The sizes of what a kernel allocates, where the code does not simply state them. */
#ifndef CODEGEN_IR_SIZES_H
#define CODEGEN_IR_SIZES_H

#include "codegen/ir/ir.h"

/* An input whose value is the greatest length that is reserved for it, or the number of times that
 * it is tallied, or the sum of its terms. Those name only earlier sizes. The argument's index is
 * the size's place in the list. */
struct ir_size {
    const struct ir_input *input;
    VEC(struct ir_extent) terms;
    const char *allocation;         /* its key, for giving it fixed room instead; NULL for a sum */
    bool is_unbounded, is_constant; /* as the range analysis has found */
};
typedef VEC(struct ir_size) ir_sizes;

/* The extent for these values of the sizes, or INT32_MAX if it is that much or more. */
static inline int32_t ir_extent_value(struct ir_extent extent, const int32_t *sizes)
{
    uint64_t product = extent.constant < INT32_MAX ? extent.constant : INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(extent.sizes); i++) {
        if (extent.sizes[i])
            product *= (uint64_t)sizes[extent.sizes[i]->argument.index];
        product = product < INT32_MAX ? product : INT32_MAX;
    }
    return (int32_t)product;
}

#endif
