/* A kernel whose stores may leave gaps sets a mark, a byte in a second buffer, for each element
 * that it stores. Only those elements come home, since other threads may be working on the rest. */
#ifndef RUNTIME_LAUNCH_MARKS_H
#define RUNTIME_LAUNCH_MARKS_H

#include "runtime/launch/station.h"

/* Sets or clears the marks of the transfer's elements, on the main queue. */
void marks_fill(struct station *station, const struct transfer *transfer, cl_mem marks, bool set);

/* Downloads those of the transfer's elements that are marked, as transfer_start() would. Waits for
 * the marks, and so for the kernel. `stored` is NULL, or a bit for each element of the array, which
 * is set if that comes home. */
void marks_download(struct station *station, enum queue_role role, struct transfer transfer,
                    cl_mem marks, uint64_t *stored);

/* Sets those bits for all of the transfer's elements. Accepts NULL. */
void marks_note_all(const struct transfer *transfer, uint64_t *stored);

#endif
