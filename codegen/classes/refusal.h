/* Wording for what a device cannot do. */
#ifndef CODEGEN_CLASSES_REFUSAL_H
#define CODEGEN_CLASSES_REFUSAL_H

#include "codegen/classes/classes.h"
#include "support/text.h"

extern const struct refusal refusal_of_monitors;

const struct refusal *refusal_create(struct arena *arena, const char *advice, const char *format,
                                     ...) PRINTF_LIKE(3, 4);

/* Likewise, for a class file that is missing or damaged. */
const struct refusal *refusal_of_bad_class(struct arena *arena, const char *advice,
                                           const char *format, ...) PRINTF_LIKE(3, 4);

/* For a JDK class, or a member of one, that no device can have. `member` may be NULL. */
const struct refusal *refusal_not_available(struct arena *arena, const char *class_name,
                                            const char *member);

/* Likewise for one that was not read, which may only be for want of a JDK. */
const struct refusal *refusal_of_unread(const struct loader *loader, const char *class_name,
                                        const char *member);

#endif
