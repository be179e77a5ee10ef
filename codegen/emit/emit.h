/* Prints a finished program as OpenCL C 1.2.
 *
 * The program holds no IR_JAVA operation, GET, SET, CHECK or RESERVE. Its functions are ordered and
 * summarised, none is recursive, and the flow of each is analysed, though it may be irreducible.
 * Every exception is tested for in so many words: UNWIND is a plain return of any values. The root
 * has no parameters or results and becomes the kernel, whose arguments are the program's memories
 * that are not declared, then its inputs, in order. A declared memory has a constant extent, and is
 * private or local. Emitting may change the program. */
#ifndef CODEGEN_EMIT_EMIT_H
#define CODEGEN_EMIT_EMIT_H

#include "codegen/ir/ir.h"

struct emitted {
    const char *source;
    const char *kernel_name;
    bool uses_double;
    bool uses_wide_atomics;
};

/* The result lives in the program's arena. */
struct emitted emit_program(struct ir_program *program);

#endif
