/* A layer under the JNI library that makes OpenCL calls and allocations fail on request, and keeps
 * count of what is held. The linker sends the library's calls here (--wrap), so the JVM and the
 * driver are not affected. For OpenCL that is one call, which fills the table of functions.
 * The class reliability.Layer controls the layer. Thread-safe. */
#ifndef TESTS_FAILING_LAYER_H
#define TESTS_FAILING_LAYER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts the definition of what the library gets for `name`. The original is real_<name>. */
#define WRAP(type, name, parameters)                       \
    __typeof__(name) real_##name __asm__("__real_" #name); \
    __typeof__(name) wrap_##name __asm__("__wrap_" #name); \
    type wrap_##name parameters

/* Starts the definition of a native method of Layer. */
#define NATIVE(type, name, parameters)                               \
    JNIEXPORT type JNICALL Java_reliability_Layer_##name parameters; \
    JNIEXPORT type JNICALL Java_reliability_Layer_##name parameters

/* In the order of Layer.Victim. */
enum victim { VICTIM_CALL, VICTIM_ALLOCATION };

/* In the order of Layer.Count. */
enum count {
    COUNT_HANDLES,
    COUNT_BLOCKS,
    COUNT_EARLY_RELEASES,
    COUNT_KERNELS,
    COUNT_FINISHES,
    COUNT_KINDS
};

/* No status of OpenCL: the command is to be accepted, and then aborted. */
enum { LAYER_ABORT = 1 };

/* Environment variables, which a child process inherits: the version that the driver gives, and
 * whether it crashes in a build. */
#define LAYER_VERSION "LAYER_DRIVER_VERSION"
#define LAYER_CRASHES "LAYER_CRASHES"

/* Counts one call. Returns the status with which it must fail, or 0. */
int32_t layer_verdict(enum victim victim, const char *function);

/* Whether every call fails from now on, as when the device is lost. */
bool layer_failure_lasts(void);

void layer_count(enum count count, int change);

/* Whether buffers on host memory that is not aligned to 64 bytes are to be copies of it. */
bool layer_copies_host_buffers(void);

/* What the answer to a query of a device or platform should be instead, or NULL. */
const void *layer_pretence(uint32_t key, size_t *size);

/* The source as the driver is to get it, and likewise the options of a build. The caller frees the
 * result, which is NULL if the text is to stay as it is. */
char *layer_rewrite(const char *text);

#endif
