/* The reasons, collected over a whole translation, why a kernel cannot run on a device. */
#ifndef CODEGEN_DIAGNOSTICS_PROBLEMS_H
#define CODEGEN_DIAGNOSTICS_PROBLEMS_H

#include "codegen/ir/ir.h"

struct problems {
    struct arena *arena;
    VEC(struct problem) list;
    struct map seen;
};

/* Does nothing if the same reason is known for the same line. */
void problems_add(struct problems *problems, const struct refusal *refusal, call_chain chain);
/* As problems_add(), where no chain of calls is known. The position may be NULL. */
void problems_add_at(struct problems *problems, const struct refusal *refusal,
                     const struct source_position *position);

/* One problem, or all, as lines of text in the manner of a compiler and a stack trace. */
const char *problem_report(struct arena *arena, const struct problem *problem);
const char *problems_report(const struct problems *problems);

#endif
