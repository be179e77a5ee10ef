/* Keeps the process's signal handlers safe from OpenCL drivers. Thread-safe. */
#ifndef RUNTIME_OPENCL_SIGNALS_H
#define RUNTIME_OPENCL_SIGNALS_H

/* Loads the drivers. Must come before any other OpenCL call. */
void signals_load_drivers(void);

/* Go around a call in which a driver may start up or compile. Handlers for faults that were
 * replaced in between are put back. */
void signals_guard(void);
void signals_unguard(void);

#endif
