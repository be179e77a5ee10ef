#ifndef CODEGEN_PASSES_SKEW_H
#define CODEGEN_PASSES_SKEW_H

#include "codegen/ir/build.h"

/* By how many elements the body's first contiguous store starts beyond a multiple of a warp, in the
 * row with these ids. NULL if that is 0, or is not known. */
struct ir_value *skew_of_stores(struct ir_builder *out, const struct ir_function *body,
                                struct ir_value *id_y, struct ir_value *id_z);

#endif
