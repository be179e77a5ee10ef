/* A kernel whose stores may leave gaps sets a mark, a byte in a second buffer, for each element
 * that it stores. Only those elements are written back, since other threads may be working on the
 * rest. */
#ifndef RUNTIME_MEMORY_MARKS_H
#define RUNTIME_MEMORY_MARKS_H

#include "runtime/memory/connection.h"

/* Sets or clears the marks of the transfer's elements, on the main queue. */
void marks_fill(struct connection *connection, const struct transfer *transfer, buffer_handle marks,
                bool set);

/* Likewise sets those of the pattern. */
void marks_set_pattern(struct connection *connection, buffer_handle marks,
                       const struct pattern *pattern);

/* Downloads those of the transfer's elements that are marked, as transfer_start() would. Waits for
 * the marks, and so for the kernel. `stored` is NULL, or a bit for each element of the array, which
 * is set if that is downloaded. */
void marks_download(struct connection *connection, enum queue_role role, struct transfer transfer,
                    buffer_handle marks, uint64_t *stored);

/* Sets those bits for all of the transfer's elements. Accepts NULL. */
void marks_note_all(const struct transfer *transfer, uint64_t *stored);

#endif
