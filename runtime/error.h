/* Makes the errors of bc2cl/error.h. Neither function returns NULL. */
#ifndef RUNTIME_ERROR_H
#define RUNTIME_ERROR_H

#include "bc2cl/error.h"
#include "support/text.h"

struct bc2cl_error *error_create(enum bc2cl_error_code code, const char *format, ...)
    PRINTF_LIKE(2, 3) __attribute__((returns_nonnull));

/* Needs no memory itself. */
struct bc2cl_error *error_out_of_memory(void) __attribute__((returns_nonnull));

/* For a public function that was given NULL where it needs `what`. */
#define ERROR_MISSING(what) \
    error_create(BC2CL_ERROR_ARGUMENT, "%s needs %s, but was given NULL", __func__, what)

#endif
