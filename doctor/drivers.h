/* Which OpenCL drivers a machine lacks, and what to install. */
#ifndef DOCTOR_DRIVERS_H
#define DOCTOR_DRIVERS_H

#include "bc2cl/device.h"
#include "support/os/system.h"
#include "support/text.h"

/* A paragraph for each card that no device stands for, and one if there is no device at all. The
 * bus is as hardware_has_card() takes it. */
void drivers_advise(struct text *out, const struct bc2cl_device *const *devices, size_t count,
                    enum system system, const char *pci_bus);

#endif
