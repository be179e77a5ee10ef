/* The reasons, collected over a whole translation, why a kernel cannot run on a device. */
#ifndef CODEGEN_DIAGNOSTICS_PROBLEMS_H
#define CODEGEN_DIAGNOSTICS_PROBLEMS_H

#include "codegen/ir/ir.h"

struct problems {
    struct arena *arena;
    VEC(struct problem) list;
    struct map seen;
};

/* Its chain has only the frames for which the user has or can get the source. */
struct problem problem_create(struct arena *arena, const struct refusal *refusal, call_chain chain);

/* Does nothing if the same reason is known for the same line. */
void problems_add(struct problems *problems, struct problem problem);
/* As problems_add(), where no chain of calls is known. The position may be NULL. */
void problems_add_at(struct problems *problems, const struct refusal *refusal,
                     const struct source_position *position);

/* Keeps one problem for each line of the program's own code, and puts the inevitable ones first. */
void problems_condense(struct problems *problems);

/* The frames that a message shows, from the innermost: `at` is the last one shown, and the result
 * the next, or `length` after the last. */
size_t problem_next_frame(size_t at, size_t own_frame, size_t length);

/* One problem, or the first few, as lines of text in the manner of a compiler and a stack trace. */
const char *problem_report(struct arena *arena, const struct problem *problem);
const char *problems_report(const struct problems *problems);

#endif
