/* Java's operations as C expressions. */
#ifndef CODEGEN_EMIT_EXPRESSIONS_H
#define CODEGEN_EMIT_EXPRESSIONS_H

#include "codegen/emit/plan.h"

/* For the operations that are one in C. */
extern const enum c_operator express_operators[IR_OP_COUNT];

/* What the instruction computes. An integer may come in another C type than its own, unsigned above
 * all, which assigning it or passing it to a function of ours puts right. */
struct c_expression *express_operation(struct plan *plan, const struct ir_value *value);

/* The same for an operand, which may be a literal or a variable. */
struct c_expression *express(struct plan *plan, const struct ir_value *value);

/* The operand in exactly its own type. */
struct c_expression *express_exactly(struct plan *plan, const struct ir_value *value);

/* The element that a load, store or atomic operation names. */
struct c_expression *express_element(struct plan *plan, const struct ir_value *access);

/* A call of a function of OpenCL or the prelude, with no arguments yet. */
struct c_expression *express_call(struct plan *plan, enum ir_type type, const char *name);

#endif
