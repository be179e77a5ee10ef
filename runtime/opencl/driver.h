/* Keeps the process safe from what OpenCL drivers do as they start up and compile. Thread-safe. */
#ifndef RUNTIME_OPENCL_DRIVER_H
#define RUNTIME_OPENCL_DRIVER_H

#include <stdbool.h>

#include "bc2cl/device.h"

/* Must come before any other OpenCL call. */
void driver_load_all(void);

/* Go around a call in which a driver may start up or compile. Signal handlers that it replaces are
 * put back. If the process exits meanwhile, it skips its exit handlers. */
void driver_enter(void);
void driver_leave(void);

/* Does work for the device between those two, on a thread of its own, and waits for it: a compiler
 * needs more stack than a caller may have. Returns false if no thread could be had. */
bool driver_call(const struct bc2cl_device *device, void (*work)(void *context), void *context);

#endif
