/* The helpers of prelude.cl, and which of them a program uses. */
#ifndef CODEGEN_EMIT_PRELUDE_H
#define CODEGEN_EMIT_PRELUDE_H

#include "support/text.h"
#include "support/vec.h"

struct prelude_helper {
    const char *name, *text;
    bool used;
};
typedef VEC(struct prelude_helper) prelude_helpers;

prelude_helpers prelude_read(struct arena *arena);

/* Notes that the function is called, if it is a helper. Gives the name back. */
const char *prelude_use(prelude_helpers *helpers, const char *name);

/* Appends the helpers that are used, and those that they use. */
void prelude_print(prelude_helpers *helpers, struct text *out);

#endif
