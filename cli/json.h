/* The values of --json. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <stdint.h>

#include "support/text.h"

/* A string in quotes, or null for NULL. The text may be in modified UTF-8; bytes that are no
 * character at all, as in an old file name, are dropped. */
const char *json_string(struct arena *arena, const char *text);

/* The number, or null for the 0 of an unknown line. */
const char *json_line(struct arena *arena, uint32_t line);

/* Adds an element to the contents of an array, on a line of its own at this depth. */
void json_add(struct text *elements, int depth, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
