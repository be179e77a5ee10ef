/* The meaning of the IR's integer operations, against which emitted code is compared. */
#ifndef TESTS_EMIT_INTERPRET_H
#define TESTS_EMIT_INTERPRET_H

#include "codegen/ir/ir.h"

struct machine {
    int32_t *memory; /* the only one */
    int steps_left;
};

/* Runs a function in SSA. Returns false if the steps ran out. */
bool interpret(struct machine *machine, const struct ir_function *function,
               const int32_t *arguments, int32_t *results);

#endif
