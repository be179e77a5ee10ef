/* The only part of the command line that starts an OpenCL driver. Each function reports its own
 * failure. */
#ifndef CLI_DEVICES_H
#define CLI_DEVICES_H

#include "bc2cl/device.h"
#include "support/text.h"

bool devices_list(struct text *out);

/* The doctor's report. Returns whether the device that devices_choose() gives passed the test. */
bool devices_examine(struct text *out, const char *wanted);

/* By number, type or part of its name; the best one if `wanted` is NULL. NULL if there is none. */
const struct bc2cl_device *devices_choose(struct arena *arena, const char *wanted);

/* Compiles a kernel, and shows the compiler's log on standard error. */
bool devices_build(struct arena *arena, const struct bc2cl_device *device, const char *kernel_name,
                   const char *source);

#endif
