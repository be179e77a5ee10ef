/* Rewrites a lowered program for a device that has no `double`. */
#ifndef CODEGEN_DOUBLES_DOUBLES_H
#define CODEGEN_DOUBLES_DOUBLES_H

#include "codegen/diagnostics/faults.h"
#include "codegen/diagnostics/problems.h"

/* Marks the functions that take or give doubles for inlining, since narrowing sees no further than
 * one function. */
void inline_users_of_doubles(struct ir_program *program);

/* Leaves no double in the program, which must be ordered. What floats and integers cannot do with
 * the same bits becomes a side exit; and if every work-item would take one, those are problems.
 * With `fast_math`, an inexact function of floats may become the driver's function for floats. */
void remove_doubles(struct ir_program *program, bool fast_math, struct faults *faults,
                    struct problems *problems);

#endif
