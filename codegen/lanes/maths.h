/* Built-ins whose last bits may depend on the length of the vector that they are called on. */
#ifndef CODEGEN_LANES_MATHS_H
#define CODEGEN_LANES_MATHS_H

#include "codegen/ir/ir.h"

/* Whether the instruction is a call of such a function. */
bool maths_is_inexact(const struct ir_value *value);

/* Makes each inexact call on scalars one on vectors, so that a kernel gets the same bits whichever
 * of its values are in lanes. The program's other vectors must be as long. */
void maths_call_on_vectors(struct ir_program *program, uint32_t lanes);

#endif
