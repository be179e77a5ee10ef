/* Refusals for the parts of the JDK that a device lacks. */
#ifndef CODEGEN_CLASSES_REFUSAL_H
#define CODEGEN_CLASSES_REFUSAL_H

#include "codegen/classes/classes.h"
#include "codegen/diagnostics/reasons.h"

/* For a JDK class, or a member of one, that no device can have. `member` may be NULL. */
const struct refusal *refusal_not_available(struct arena *arena, const char *class_name,
                                            const char *member);

/* Likewise for one that was not read, which may only be for want of a JDK. */
const struct refusal *refusal_of_unread(const struct loader *loader, const char *class_name,
                                        const char *member);

#endif
