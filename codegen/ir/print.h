/* The IR as text, for people who work on the compiler. */
#ifndef CODEGEN_IR_PRINT_H
#define CODEGEN_IR_PRINT_H

#include "codegen/ir/ir.h"
#include "support/text.h"

void ir_print_function(struct text *out, const struct ir_function *function);
void ir_print_program(struct text *out, const struct ir_program *program);

#endif
