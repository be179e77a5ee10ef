/* Translates a kernel's class files to OpenCL C, with no JVM and no device.
 *
 * With no instance to look at, fields are taken to hold distinct objects of their declared types.
 * Class names are those of the class file: "com/example/Blur$1", in modified UTF-8. Any number of
 * threads may translate at once, and a translation never changes. */
#ifndef BC2CL_TRANSLATE_H
#define BC2CL_TRANSLATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bc2cl/error.h"

#ifdef __cplusplus
extern "C" {
#endif

struct bc2cl_class {
    const void *bytes;
    size_t size;
    const char *origin; /* where the bytes came from, for messages; may be NULL */
};

/* Where a kernel's superclasses and helpers come from. com.aparapi's classes are built in, and so
 * are the JDK's most common ones; the rest are asked for too, if java/lang/Object can be found.
 * What a callback gives need only last until the next callback. */
struct bc2cl_class_path {
    void *context;
    /* Returns NULL and fills in `found`, or else returns why the class cannot be had. */
    const char *(*find)(void *context, const char *name, struct bc2cl_class *found);
    /* The name of class number `index` among those that directly extend or implement `name`, and
     * NULL after the last. It is asked about fields of abstract types, and may itself be NULL. */
    const char *(*subtype)(void *context, const char *name, size_t index);
};

struct bc2cl_position {
    const char *class_name;
    const char *method;
    const char *file; /* without folders, or NULL */
    uint32_t line;    /* or 0 */
};

/* One reason why a kernel cannot run on a device. */
struct bc2cl_problem {
    const char *reason;
    const char *advice;                 /* or NULL */
    const struct bc2cl_position *chain; /* the place itself, then each call that leads there */
    size_t chain_length;                /* may be 0 */
    /* The declared types do not tell what a field holds, as with a lambda. A program that has an
     * instance may well run the kernel on a device. */
    bool needs_instance;
    /* The answer is in a class of the JDK, and the class path has no java/lang/Object. */
    bool needs_jdk;
    /* Which of the chain is the innermost in the program's own code, and not in a library. */
    size_t own_frame;
};

enum bc2cl_translate_flag {
    /* Keeps the index and division checks that are left out when the arrays are large enough. */
    BC2CL_KEEP_CHECKS = 1,
    /* Trades Java's exact floating point for speed. */
    BC2CL_FAST_MATH = 2,
    /* Translates for a device that has no `double`. Arithmetic that needs it is a side exit. */
    BC2CL_WITHOUT_DOUBLE = 4,
};

/* Zeroed members are the defaults. */
struct bc2cl_translate_options {
    const char *entry; /* an instance method with no parameters; by default "run" */
    uint32_t flags;
    const struct bc2cl_class_path *class_path;
    /* Called for each problem before bc2cl_translate() fails. The error's message lists them too.
     */
    void (*report)(void *context, const struct bc2cl_problem *problem);
    void *report_context;
};

struct bc2cl_translation;

/* `options` may be NULL. Keeps no pointer to its arguments. */
BC2CL_API struct bc2cl_error *bc2cl_translate(const struct bc2cl_class *kernel,
                                              const struct bc2cl_translate_options *options,
                                              struct bc2cl_translation **translation);

/* The OpenCL C, and the name of the kernel function in it. Both last as long as the translation. */
BC2CL_API const char *bc2cl_translation_source(const struct bc2cl_translation *translation);
BC2CL_API const char *bc2cl_translation_kernel_name(const struct bc2cl_translation *translation);

BC2CL_API void bc2cl_translation_destroy(struct bc2cl_translation *translation);

#ifdef __cplusplus
}
#endif

#endif
