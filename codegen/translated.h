/* What a finished translation keeps, for making variants and explaining faults. */
#ifndef CODEGEN_TRANSLATED_H
#define CODEGEN_TRANSLATED_H

#include "codegen/bounds/bounds.h"
#include "codegen/diagnostics/faults.h"

struct translated {
    const struct ir_program *program; /* with its checks, and ordered */
    struct bounds bounds;
    struct faults faults;
};

#endif
