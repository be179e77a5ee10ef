/* The corners of OpenCL C that generated code relies on, and that drivers are apt to get wrong. */
#ifndef RUNTIME_OPENCL_CORNERS_H
#define RUNTIME_OPENCL_CORNERS_H

#include "runtime/opencl/workarounds.h"

struct corner {
    const char *subject;   /* completes "it gets ... wrong" */
    workaround_set remedy; /* 0 if there is none, so that a failure rules out the device */
    uint64_t expected;
    /* Statements that set the ulong `r`, which starts at 0, in each work-item of one group. They
     * have `id`, `size`, the local array `shared`, and `counter`, which points to a global 0. I, L,
     * F and D make an int, a long, a float and a double of bits, which no compiler can see. */
    const char *code;
};

/* There are at most 64. Those with WORKAROUND_AVOID_DOUBLE are the ones that use the type. */
extern const struct corner corners[];
extern const size_t corner_count;

#endif
