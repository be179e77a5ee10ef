/* The inside of a program. */
#ifndef RUNTIME_OPENCL_PROGRAM_H
#define RUNTIME_OPENCL_PROGRAM_H

#include "bc2cl/program.h"
#include "runtime/opencl/cache.h"
#include "runtime/opencl/device.h"

struct bc2cl_program {
    struct device *device;
    cl_program handle;
    char *log;

    struct cache_key key;
    struct mutex building;
    size_t users; /* this and `next` belong to the list of live programs */
    struct bc2cl_program *next;
};

/* Adds a user, who calls bc2cl_program_destroy() in the end. */
void program_retain(struct bc2cl_program *program);

#endif
