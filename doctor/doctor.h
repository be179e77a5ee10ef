/* The report of `bc2cl --doctor` and `java -jar bc2cl.jar`. To be called under arena_run(). */
#ifndef DOCTOR_DOCTOR_H
#define DOCTOR_DOCTOR_H

#include "bc2cl/device.h"
#include "support/text.h"

/* "GPU", "CPU", "accelerator" or "other". */
const char *doctor_type_name(const struct bc2cl_device *device);

/* A numbered heading, and the device's platform and limits under it. */
void doctor_describe(struct text *out, size_t number, const struct bc2cl_device *device);

/* Describes and tests every device, and names the drivers that are missing. `chosen` is where
 * kernels would run, or NULL for the thread pool. Returns whether it passed the test. */
bool doctor_examine(struct text *out, const struct bc2cl_device *chosen);

#endif
