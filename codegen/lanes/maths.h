/* Which of OpenCL's functions are called on vectors. */
#ifndef CODEGEN_LANES_MATHS_H
#define CODEGEN_LANES_MATHS_H

#include "codegen/ir/ir.h"

enum maths_form {
    MATHS_EXACT,   /* a vector gives what the scalars would; so do all that are no builtins */
    MATHS_INEXACT, /* the last bits may depend on the length of the vector */
    MATHS_SCALAR,  /* it is called for one lane at a time */
};

enum maths_form maths_form_of(const struct ir_value *value);

/* Makes each inexact call on scalars one on vectors, so that a kernel gets the same bits whichever
 * of its values are in lanes. The program's other vectors must be as long. */
void maths_call_on_vectors(struct ir_program *program, uint32_t lanes);

#endif
