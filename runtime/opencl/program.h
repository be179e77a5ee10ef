/* The inside of a program. */
#ifndef RUNTIME_OPENCL_PROGRAM_H
#define RUNTIME_OPENCL_PROGRAM_H

#include "bc2cl/program.h"
#include "runtime/opencl/cache.h"
#include "runtime/opencl/device.h"

enum { FORM_HASH_BITS = 12 };

struct bc2cl_program {
    struct device *device;
    program_handle handle;
    char *log;
    _Atomic uint64_t prepared_forms[(1 << FORM_HASH_BITS) / 64]; /* a set of hashes */

    struct cache_key key;
    struct mutex building;
    size_t users; /* this and `next` belong to the list of live programs */
    struct bc2cl_program *next;
};

/* All that a build depends on, as a key of the cache. */
struct cache_key program_key(const struct bc2cl_device *device, const char *source,
                             const char *options);

/* A CPU driver compiles a kernel again in its first launch with each form of grid. Returns why it
 * cannot just now, or else NULL. Any number may stand for the kernel and the form; one that has
 * passed costs nothing from then on. Thread-safe. */
struct bc2cl_error *program_prepare_launch(struct bc2cl_program *program, uint64_t form);

/* Adds a user, who calls bc2cl_program_destroy() in the end. */
void program_retain(struct bc2cl_program *program);

#endif
