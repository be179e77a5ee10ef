/* Whether a folder is a place where libraries can be written and loaded. Thread-safe. */
#ifndef SUPPORT_OS_PLACE_H
#define SUPPORT_OS_PLACE_H

#include <stdbool.h>
#include <stdint.h>

/* Returns NULL if this many bytes of them can, or else why not. A folder that does not exist is
 * judged by the nearest one above it that does. Nothing is left behind. */
const char *place_check(const char *folder, uint64_t bytes);

/* Whether the process's limit on the size of a file allows this one. Passing it raises SIGXFSZ. */
bool place_allows_file(uint64_t bytes);

#endif
