/* Cuts a range into parts that several devices can run at once, each with its own copy of the data.
 */
#ifndef RUNTIME_LAUNCH_PARTS_H
#define RUNTIME_LAUNCH_PARTS_H

#include "runtime/launch/launch.h"

/* Gives part k about shares[k] of the request's own part, as the ids in the last dimension from the
 * end of the one before up to ends[k]. The shares are positive and add up to 1. No part is empty.
 *
 * Returns NULL, or else why the launch cannot be cut, for people. */
struct bc2cl_error *parts_cut(const struct translation *translation,
                              const struct launch_request *request, const double *shares,
                              uint32_t count, int32_t *ends);

#endif
