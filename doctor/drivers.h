/* Which OpenCL drivers a machine lacks, and what to install. */
#ifndef DOCTOR_DRIVERS_H
#define DOCTOR_DRIVERS_H

#include "bc2cl/device.h"
#include "support/text.h"

/* A paragraph for each card that no device stands for, and one if there is no device at all. */
void drivers_advise(struct text *out, const struct bc2cl_device *const *devices, size_t count,
                    const char *pci_bus);

#endif
