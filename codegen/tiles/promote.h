#ifndef CODEGEN_TILES_PROMOTE_H
#define CODEGEN_TILES_PROMOTE_H

#include "codegen/ir/ir.h"

/* Turns each recurrence through one element of an array into one through a phi. The function must
 * call no other, and is left simplified. */
void promote_elements(struct ir_function *function);

#endif
