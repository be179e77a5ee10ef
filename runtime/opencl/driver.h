/* Keeps the process safe from what OpenCL drivers do as they start up and compile. Thread-safe. */
#ifndef RUNTIME_OPENCL_DRIVER_H
#define RUNTIME_OPENCL_DRIVER_H

#include <stdbool.h>

#include "bc2cl/device.h"
#include "bc2cl/error.h"

/* Loads the drivers, and has them start up as their devices are listed. Must come before any other
 * OpenCL call. Returns false, and loads none, if the process may start too few threads for them.
 * With no OpenCL loader, nothing is listed, and the problem is as loader_load() gives it. */
bool driver_start_all(void (*list_devices)(void), const char **loader_problem);

/* Go around a call in which a driver may start up or compile. Signal handlers that it replaces are
 * put back. If the process exits meanwhile, it skips its exit handlers or waits (exit_ask_first).
 */
void driver_enter(void);
void driver_leave(void);

/* Does work for the device between those two, on a thread of its own, and waits for it: a compiler
 * needs more stack than a caller may have. Fails if no thread could be had. */
struct bc2cl_error *driver_call(const struct bc2cl_device *device, void (*work)(void *context),
                                void *context);

#endif
