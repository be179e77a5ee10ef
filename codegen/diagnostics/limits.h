/* The memory and time that one translation may use, whatever is in its class files. Limits on sizes
 * and depths are defined where they are enforced; docs/kernel-language.md lists them all. */
#ifndef CODEGEN_DIAGNOSTICS_LIMITS_H
#define CODEGEN_DIAGNOSTICS_LIMITS_H

#include "codegen/ir/ir.h"

/* Sets the arena's memory limit and deadline. `spent` is the nanoseconds already used. */
void limits_impose(struct arena *arena, int64_t spent);

/* Removes the limits. After an arena_run() that failed, gives the refusal that names the limit
 * which it exceeded, or NULL if the system ran out of memory. */
const struct refusal *limits_lift(struct arena *arena);

#endif
