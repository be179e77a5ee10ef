/* Tells which blocks of a buffer of marks have none set, some or all. A GPU can find that out in a
 * fraction of the time that the marks would take to cross the bus. */
#ifndef RUNTIME_MEMORY_COVERAGE_H
#define RUNTIME_MEMORY_COVERAGE_H

#include "runtime/memory/connection.h"

/* In marks. */
#define COVERAGE_BLOCK (128 * KIB)

/* Of one block. Each is 0 or 1. */
struct coverage {
    char has_clear, has_set;
};

/* Gives one for each block of these marks, which the caller frees; NULL after an error. Where it is
 * not worth finding out, every block is said to have both kinds. Otherwise it waits for the queue.
 */
struct coverage *coverage_find(struct connection *connection, enum queue_role role,
                               buffer_handle marks, struct span places);

#endif
