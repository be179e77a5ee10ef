/* Operations on vectors as C expressions. */
#ifndef CODEGEN_EMIT_VECTORS_H
#define CODEGEN_EMIT_VECTORS_H

#include "codegen/emit/plan.h"

/* Whether the instruction takes or gives one. */
bool works_on_vectors(const struct ir_value *value);

/* For such an instruction, or a constant vector. The result has exactly the value's type. */
struct c_expression *express_on_vectors(struct plan *plan, const struct ir_value *value);

#endif
