/* Translates a kernel or a function of which there is no instance, taking its shape from declared
 * types. */
#ifndef CODEGEN_DECLARED_DECLARED_H
#define CODEGEN_DECLARED_DECLARED_H

#include "bc2cl/translate.h"
#include "codegen/declared/functions.h"
#include "codegen/translator.h"
#include "support/arena.h"
#include "support/vec.h"

/* Start with a zeroed one. The caller destroys the translator, if there is one, even after the
 * arena has run out. */
struct declared_outcome {
    struct translator *translator;
    const struct translation *translation; /* NULL if there are problems, or memory ran out */
    VEC(struct problem) problems;          /* in the arena or in the translator */
    uint32_t open_field_count; /* so many problems, the first, are for want of an instance */
};

/* What to translate: a kernel class, or else a function, which brings its own entry method. */
struct declared_subject {
    struct bc2cl_class kernel;
    const struct given_function *function;
    struct tracer *tracer; /* finds the classes that fields hold; may be NULL */
};

/* To be called under arena_run(), with an arena that has no limits. The path may be NULL. */
void declared_translate(struct arena *arena, struct declared_subject subject,
                        const struct bc2cl_class_path *path,
                        const struct translator_options *options, struct declared_outcome *outcome);

#endif
