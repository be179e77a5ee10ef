/* The rules of the IR, as checks. Debug builds run them after every pass, so that a bug shows where
 * it was made. */
#ifndef CODEGEN_IR_VALIDATE_H
#define CODEGEN_IR_VALIDATE_H

#include "codegen/ir/ir.h"

/* Gives the first rule that the function breaks, or NULL. Its flow must be analysed. */
const char *ir_validate(const struct ir_function *function);

/* In a debug build, shows a function that breaks a rule and fails an assertion. */
void ir_assert_valid(const struct ir_function *function, const char *after_pass);
void ir_assert_program_valid(const struct ir_program *program, const char *after_pass);

#endif
