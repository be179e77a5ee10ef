/* Shows why a kernel cannot run on a device. */
#ifndef CLI_PROBLEMS_H
#define CLI_PROBLEMS_H

#include "bc2cl/translate.h"
#include "cli/location.h"
#include "support/text.h"

struct problem_printer {
    struct arena *arena;
    const struct stored_class *kernel;
    string_list source_paths;
    bool forgives_unknowns; /* what only an instance or a JDK could tell is then a warning */
    struct text *json; /* if not NULL, gets an element for each problem, and nothing is printed */
    uint32_t error_count;
    bool needs_jdk; /* some problem said so */
};

/* A report callback of bc2cl_translate(), whose context is a problem_printer. */
void problem_print(void *context, const struct bc2cl_problem *problem);

/* Shows what does not keep the kernel off a device. */
void problem_warn(struct problem_printer *printer, const struct bc2cl_problem *problem);

#endif
