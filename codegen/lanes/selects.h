/* Takes the branches out of code that is mostly small choices, such as decision trees. */
#ifndef CODEGEN_LANES_SELECTS_H
#define CODEGEN_LANES_SELECTS_H

#include "codegen/ir/ir.h"

/* The function is one for find_patterns(), and is left simplified. Gives whether it changed
 * anything. */
bool selects_replace_branches(struct ir_program *program, struct ir_function *function);

#endif
