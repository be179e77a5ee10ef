/* The call graph of a lowered program. */
#ifndef CODEGEN_IR_CALLS_H
#define CODEGEN_IR_CALLS_H

#include "codegen/ir/ir.h"
#include "support/graph.h"

/* The sets of mutually recursive functions that the root reaches, callees first. Members are places
 * in the program. */
components ir_call_components(struct ir_program *program);

/* Drops the functions that the root does not reach, and puts callees before callers. */
void ir_order_functions(struct ir_program *program);

/* Sets the function's summary from its code and from the summaries of its callees. */
void ir_summarise_function(struct ir_function *function);
/* Orders the functions and summarises them all. The program must not be recursive. */
void ir_summarise_calls(struct ir_program *program);

#endif
