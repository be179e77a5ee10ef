/* An error and its message are one allocation. */
#include "runtime/error.h"

#include <stdio.h>
#include <stdlib.h>

static struct bc2cl_error out_of_memory = {BC2CL_ERROR_MEMORY, 0, "the host is out of memory"};

struct bc2cl_error *error_out_of_memory(void)
{
    return &out_of_memory;
}

struct bc2cl_error *error_create(enum bc2cl_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    struct bc2cl_error *error = length < 0 ? NULL : malloc(sizeof *error + (size_t)length + 1);
    if (!error) {
        return &out_of_memory;
    }
    char *message = (char *)(error + 1);
    va_start(arguments, format);
    (void)vsnprintf(message, (size_t)length + 1, format, arguments);
    va_end(arguments);
    *error = (struct bc2cl_error){.code = code, .message = message};
    return error;
}

void bc2cl_error_destroy(struct bc2cl_error *error)
{
    if (error != &out_of_memory) {
        free(error);
    }
}
