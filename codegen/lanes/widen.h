/* Writes a function for one lane anew for all of them. */
#ifndef CODEGEN_LANES_WIDEN_H
#define CODEGEN_LANES_WIDEN_H

#include "codegen/ir/build.h"
#include "codegen/lanes/strides.h"

/* The original must be reducible and call nothing; it is spoilt. Results become vectors. The new
 * function is in no program yet. */
struct ir_function *widen_function(struct ir_program *program, struct ir_function *original,
                                   uint32_t lanes, enum parameter_form form);

/* ---- operations.c ---- */

struct widening {
    struct ir_program *program;
    uint32_t lanes;
    const struct stride *strides;
    /* By the id of an original: a vector if it varies, and otherwise the value in lane 0. */
    struct ir_value **values;
    struct ir_builder out;
    struct ir_value *mask; /* the lanes that run the current block */
    bool may_be_idle;      /* all of them, so the block holds nothing that minds */
};

/* An original value as it is kept, and as a vector. */
struct ir_value *widened(struct widening *widening, const struct ir_value *value);
struct ir_value *as_vector(struct widening *widening, const struct ir_value *value);

/* For any instruction but a phi or a terminator. It may end the block and begin another. */
struct ir_value *widen_instruction(struct widening *widening, const struct ir_value *value);

/* Whether the instruction is quick, and does no harm when no lane is active. */
bool is_harmless(const struct ir_value *value);

#endif
