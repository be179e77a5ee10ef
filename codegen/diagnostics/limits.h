/* What one translation may take of the machine, whatever the class files say. Narrower limits, on
 * sizes and depths, stand where they are enforced; docs/kernel-language.md lists them all. */
#ifndef CODEGEN_DIAGNOSTICS_LIMITS_H
#define CODEGEN_DIAGNOSTICS_LIMITS_H

#include "codegen/ir/ir.h"

/* Limits the arena's memory, and its time to what is left after so many nanoseconds of work. */
void limits_impose(struct arena *arena, int64_t spent);

/* Lifts the limits. If an arena_run() has failed by passing one, gives the refusal that names it.
 */
const struct refusal *limits_lift(struct arena *arena);

#endif
