/* Finds the loop of a product: one that every work-item of a range of two dimensions runs alike,
 * that has no effect, and some of whose values are the same along each dimension. */
#ifndef CODEGEN_TILES_FACTORS_H
#define CODEGEN_TILES_FACTORS_H

#include "codegen/tiles/loops.h"

/* A value of each iteration that comes from memory, and differs along one dimension only. */
struct factor {
    const struct ir_value *value;
    uint32_t dimension;
    bool lies_along_loop; /* in memory, rather than along its dimension */
};

struct factors {
    struct inner_loop loop;
    bool is_speculative; /* some work-items may not get to the loop */
    ir_values recurrences;
    VEC(struct factor) all;
    uint8_t *depends; /* by value id; only for the search */
};

/* The function must call no other, and have its exceptions expanded. */
bool find_factors(const struct ir_function *body, struct factors *found);

#endif
