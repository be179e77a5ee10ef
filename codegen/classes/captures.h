/* What the fields of a lambda that the JVM made were called in the source. */
#ifndef CODEGEN_CLASSES_CAPTURES_H
#define CODEGEN_CLASSES_CAPTURES_H

#include "codegen/classes/classes.h"

/* The name of the variable that the field holds, which may be "this". NULL if it is no such field,
 * or the lambda's code has no debug names. */
const char *captured_name(struct loader *loader, const struct field *field);

#endif
