/* The helpers of prelude.cl and the other files of OpenCL C, and which of them a program uses. */
#ifndef CODEGEN_EMIT_PRELUDE_H
#define CODEGEN_EMIT_PRELUDE_H

#include "codegen/ir/ir.h"
#include "support/text.h"

struct prelude_helper {
    const char *name, *text;
    bool used;
};
typedef VEC(struct prelude_helper) prelude_helpers;

/* Those that the program might use. */
prelude_helpers prelude_read(const struct ir_program *program);

bool prelude_has(const prelude_helpers *helpers, const char *name);

/* What ends the names of the helpers that access a memory like this one. */
const char *prelude_memory_suffix(struct arena *arena, const struct ir_memory *memory);

/* Notes that the function is called, if it is a helper. Gives the name back. */
const char *prelude_use(prelude_helpers *helpers, const char *name);

/* Appends the helpers that are used, and those that they use. */
void prelude_print(prelude_helpers *helpers, struct text *out);

#endif
