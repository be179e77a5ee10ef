/* The arguments of a generated OpenCL kernel: what the launcher must pass for each. */
#ifndef CODEGEN_TYPES_ARGUMENT_H
#define CODEGEN_TYPES_ARGUMENT_H

#include <stdint.h>

enum argument_kind {
    ARGUMENT_PARAMETER,     /* scalars narrower than 32 bits are passed as an int */
    ARGUMENT_PASS,          /* int */
    ARGUMENT_GLOBAL_SIZE,   /* int: of the whole range in dimension `index` */
    ARGUMENT_FIRST_GROUP,   /* int: the groups before the enqueued ones in dimension `index` */
    ARGUMENT_RUN,           /* int: with lanes, the side of a thread's box in dimension `index` */
    ARGUMENT_ORIGIN,        /* int: the element of parameter `index` that is first in its buffer */
    ARGUMENT_END,           /* int: the elements in the buffer of parameter `index` */
    ARGUMENT_SIZE,          /* int: the survey's size `index` */
    ARGUMENT_FAULT_RECORD,  /* a buffer */
    ARGUMENT_SCRATCH,       /* an uninitialised buffer with a share for each work-item enqueued */
    ARGUMENT_GROUP_SCRATCH, /* likewise, with spilled_local_bytes for each group enqueued */
    /* A byte for each element in the buffer of parameter `index`, which stores set to 1. */
    ARGUMENT_MARKS,
};

struct argument {
    enum argument_kind kind;
    uint32_t index;
};

#endif
