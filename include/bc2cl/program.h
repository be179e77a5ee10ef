/* OpenCL C, built for one device.
 *
 * A program never changes, and may be used from any thread. Equal requests share one build while it
 * is alive, and builds are kept on disk between processes. */
#ifndef BC2CL_PROGRAM_H
#define BC2CL_PROGRAM_H

#include "bc2cl/device.h"

#ifdef __cplusplus
extern "C" {
#endif

struct bc2cl_program;

/* `options` are those of clBuildProgram, or NULL. */
BC2CL_API struct bc2cl_error *bc2cl_program_build(const struct bc2cl_device *device,
                                                  const char *source, const char *options,
                                                  struct bc2cl_program **program);

/* What the compiler had to say, often nothing. Lasts as long as the program. */
BC2CL_API const char *bc2cl_program_log(const struct bc2cl_program *program);

/* Kernels made from the program stay usable. */
BC2CL_API void bc2cl_program_destroy(struct bc2cl_program *program);

#ifdef __cplusplus
}
#endif

#endif
