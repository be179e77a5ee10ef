/* The steps that a kernel's code goes through on its way into lanes, in this order. */
#ifndef CODEGEN_LANES_BODY_H
#define CODEGEN_LANES_BODY_H

#include "codegen/lanes/exits.h"

/* Leaves the root as the only function. It reports its own exception, unless the record is NULL,
 * and has its state in values as far as it can. Exceptions must be expanded. */
enum other_lanes body_flatten(struct ir_program *program, const struct ir_memory *record,
                              bool runs_groups);

/* Makes the lanes return at once whose number is not below the parameter. */
void body_skip_surplus_lanes(struct ir_function *body, struct ir_value *count);

/* Gives the function for so many lanes, and adds it to the program. The body must ask for no ids.
 */
struct ir_function *body_finish(struct ir_program *program, struct ir_function *body,
                                uint32_t lanes);

#endif
