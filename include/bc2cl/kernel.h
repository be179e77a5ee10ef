/* One kernel function of a program, with its arguments and sizes, that threads can share.
 *
 * Setting arguments is the one part of OpenCL that is not thread-safe, so a kernel has a lock.
 * Every function here but create, lock and destroy gives BC2CL_ERROR_LOCK unless the calling thread
 * holds it. Arguments and sizes last until they are set again, by any thread. */
#ifndef BC2CL_KERNEL_H
#define BC2CL_KERNEL_H

#include "bc2cl/program.h"
#include "bc2cl/queue.h"

#ifdef __cplusplus
extern "C" {
#endif

struct bc2cl_kernel;

/* A new kernel has one dimension and no sizes. */
BC2CL_API struct bc2cl_error *bc2cl_kernel_create(struct bc2cl_program *program, const char *name,
                                                  struct bc2cl_kernel **kernel);
/* Frees all that the kernel holds. No other thread may hold the lock or be waiting for it. */
BC2CL_API void bc2cl_kernel_destroy(struct bc2cl_kernel *kernel);

/* Waits for the lock. Taking it twice is an error. */
BC2CL_API struct bc2cl_error *bc2cl_kernel_lock(struct bc2cl_kernel *kernel);
BC2CL_API struct bc2cl_error *bc2cl_kernel_unlock(struct bc2cl_kernel *kernel);

/* Arguments count from 0. A value is copied. A buffer, or NULL, is kept alive while it is set. */
BC2CL_API struct bc2cl_error *bc2cl_kernel_set_value(struct bc2cl_kernel *kernel, uint32_t index,
                                                     const void *value, size_t size);
BC2CL_API struct bc2cl_error *bc2cl_kernel_set_buffer(struct bc2cl_kernel *kernel, uint32_t index,
                                                      struct bc2cl_buffer *buffer);
BC2CL_API struct bc2cl_error *bc2cl_kernel_set_local_memory(struct bc2cl_kernel *kernel,
                                                            uint32_t index, size_t size);

/* From 1 to 3. A change forgets the sizes of dimensions that no longer exist. */
BC2CL_API struct bc2cl_error *bc2cl_kernel_set_dimensions(struct bc2cl_kernel *kernel, int count);
/* Dimensions count from 0. Both sizes are at least 1, and `global` is a multiple of `local`. */
BC2CL_API struct bc2cl_error *bc2cl_kernel_set_size(struct bc2cl_kernel *kernel, int dimension,
                                                    int64_t global, int64_t local);

/* The device is the one that the program was built for. */
BC2CL_API struct bc2cl_error *bc2cl_kernel_max_work_group_size(struct bc2cl_kernel *kernel,
                                                               const struct bc2cl_device *device,
                                                               size_t *size);
BC2CL_API struct bc2cl_error *bc2cl_kernel_preferred_multiple(struct bc2cl_kernel *kernel,
                                                              const struct bc2cl_device *device,
                                                              size_t *multiple);

/* Starts the kernel and returns at once; the lock is not needed while it runs. `event` may be
 * NULL. */
BC2CL_API struct bc2cl_error *bc2cl_kernel_execute(struct bc2cl_kernel *kernel,
                                                   struct bc2cl_queue *queue,
                                                   struct bc2cl_event **event);

/* Holds the kernel's lock from here to the end of the enclosing block, however that is left. If the
 * thread holds it already, it still does afterwards. Needs GCC or Clang. */
#define BC2CL_LOCK_SCOPE(kernel)                    \
    struct bc2cl_kernel *BC2CL_SCOPE_NAME(__LINE__) \
        __attribute__((cleanup(bc2cl_scope_leave), unused)) = bc2cl_scope_enter(kernel)

/* The rest only serves that macro. */
#define BC2CL_SCOPE_NAME(line) BC2CL_SCOPE_PASTE(line)
#define BC2CL_SCOPE_PASTE(line) bc2cl_scope_##line

static inline struct bc2cl_kernel *bc2cl_scope_enter(struct bc2cl_kernel *kernel)
{
    struct bc2cl_error *error = bc2cl_kernel_lock(kernel);
    struct bc2cl_kernel *taken = error ? NULL : kernel;
    bc2cl_error_destroy(error);
    return taken;
}

static inline void bc2cl_scope_leave(struct bc2cl_kernel **taken)
{
    if (*taken) {
        bc2cl_error_destroy(bc2cl_kernel_unlock(*taken));
    }
}

#ifdef __cplusplus
}
#endif

#endif
