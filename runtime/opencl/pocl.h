/* Keeps PoCL's CPU devices from aborting the process for what it lacks. Thread-safe, except that
 * the first two are called once, before the others. */
#ifndef RUNTIME_OPENCL_POCL_H
#define RUNTIME_OPENCL_POCL_H

#include "bc2cl/device.h"
#include "bc2cl/error.h"

/* PoCL compiles a kernel apart for grids with fewer work-items than this in every dimension. */
enum { POCL_NARROW_GRID = 65535 };

/* Go around the first listing of devices, in which PoCL starts up and reads its settings. They are
 * in the environment only meanwhile, so the application's children do not inherit them. The
 * first returns false, and changes nothing, if the process is too short of threads to load PoCL. */
bool pocl_begin_start(void);
void pocl_end_start(void);

bool pocl_is_platform(const struct bc2cl_platform *platform);

/* Returns why PoCL cannot keep its files, which may make it offer no device; or else NULL. */
struct bc2cl_error *pocl_check_files(void);

/* To be called before the device may compile. Returns why that would abort, or else NULL. */
struct bc2cl_error *pocl_prepare_to_compile(const struct bc2cl_device *device);

#endif
