/* Finding the first and third clause of a `for`. */
#ifndef CODEGEN_EMIT_COUNTERS_H
#define CODEGEN_EMIT_COUNTERS_H

#include "codegen/emit/syntax.h"

/* If the code before the loop starts a variable of its condition and the latch's code steps it,
 * moves those assignments into the loop statement. A step alone moves if `continues`, which says
 * that several paths lead to the latch. */
void counters_take(struct c_statement *loop, const struct c_expression *condition,
                   c_statements *before, c_statements *latch, bool continues);

#endif
