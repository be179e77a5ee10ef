/* Between variables and SSA. Code that makes or reshapes control flow uses GET and SET, and leaves
 * the phis to this module. */
#ifndef CODEGEN_IR_VARIABLES_H
#define CODEGEN_IR_VARIABLES_H

#include "codegen/ir/ir.h"

/* Replaces every GET and SET by values and phis, and leaves the flow analysed. A variable has one
 * type, and is zero until it is set. A SET's name passes to its value. */
void ir_promote_variables(struct ir_function *function);

/* Stores each marked value in a variable, and has its uses read that. `numbers` is indexed by value
 * id and holds the variable plus one, or 0 for a value to leave alone. */
void ir_route_through_variables(struct ir_function *function, const uint32_t *numbers);

/* Replaces phis by variables, so that edges may be led through new blocks. */
void ir_demote_phis(struct ir_function *function);

/* Replaces phis, and values that are used outside their block, by variables, so that edges may be
 * added freely. */
void ir_demote_values(struct ir_function *function);

#endif
