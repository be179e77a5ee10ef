/* The short test that a device takes before it is listed, unless its driver is a tested one. */
#ifndef RUNTIME_OPENCL_TRIAL_H
#define RUNTIME_OPENCL_TRIAL_H

#include "runtime/opencl/device.h"
#include "support/arena.h"

/* Runs the trial, or takes its verdict from the disk cache. Turns on the work-around for each
 * fault, and sets the device's `trial` to a text in the arena. Returns whether the device is fit
 * for use. No other thread may have the device yet. */
bool trial_run(struct arena *arena, struct device *device);

#endif
