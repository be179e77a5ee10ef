/* Calls of a finished body, which has reported its own exception by the time that it returns. */
#ifndef CODEGEN_LANES_CALLS_H
#define CODEGEN_LANES_CALLS_H

#include "codegen/ir/build.h"

/* Passes as many of the arguments as the body has parameters. */
void call_body(struct ir_builder *out, struct ir_function *body, struct ir_value **arguments);

/* Calls a body that was finished for one lane on so many work-items of a row, one at a time. */
void call_for_each_lane(struct ir_builder *out, struct ir_function *single,
                        struct ir_value *const *first_ids, struct ir_value *count);

#endif
