/* Shows why a kernel cannot run on a device. */
#ifndef CLI_PROBLEMS_H
#define CLI_PROBLEMS_H

#include "bc2cl/translate.h"
#include "cli/kernels.h"
#include "support/text.h"

struct problem_printer {
    struct arena *arena;
    const struct kernel *kernel;
    string_list source_paths;
    struct map *printed;    /* what is here is not printed as text again */
    struct arena *lasting;  /* for that map */
    bool forgives_unknowns; /* what only a run or a JDK could tell is then a warning */
    struct text *json; /* if not NULL, gets an element for each problem, and nothing is printed */
    uint32_t error_count, warning_count;
    bool needs_jdk;    /* some problem said so */
    bool spares_error; /* an error has been shown as a warning, since the function is doubtful */
};

/* A report callback of bc2cl_translate(), whose context is a problem_printer. */
void problem_print(void *context, const struct bc2cl_problem *problem);

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE };

void problem_show(struct problem_printer *printer, const struct bc2cl_problem *problem,
                  enum severity severity);

struct place {
    const char *file;
    uint32_t line; /* or 0 */
    bool exists;
};

/* The source file and line as well as they are known, or else the kernel's class file. */
struct place problem_place(const struct problem_printer *printer,
                           const struct source_position *position);
/* "Blur.java:12" */
const char *place_text(struct arena *arena, struct place place);

#endif
