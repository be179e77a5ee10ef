/* What the host is told of a failure: an exception that a kernel threw on a device, or a reason why
 * the kernel cannot be translated. */
#ifndef CODEGEN_TYPES_FAULT_H
#define CODEGEN_TYPES_FAULT_H

#include "codegen/types/shape.h"

/* Identifier, exception class, and what the two operands are. */
#define FAULT_KINDS(X)                                                           \
    X(INDEX, "java/lang/ArrayIndexOutOfBoundsException")   /* index, length */   \
    X(BUFFER_INDEX, "java/lang/IndexOutOfBoundsException") /* likewise */        \
    X(NULL, "java/lang/NullPointerException")                                    \
    X(DIVISOR, "java/lang/ArithmeticException")                                  \
    X(ARRAY_SIZE, "java/lang/NegativeArraySizeException") /* length */           \
    X(CAST, "java/lang/ClassCastException")               /* the object's tag */ \
    X(STORE, "java/lang/ArrayStoreException")             /* the object's tag */ \
    X(THROW, NULL)                                        /* message number, its operand */

#define AS_FAULT_KIND(id, exception) FAULT_##id,
enum fault_kind { FAULT_KINDS(AS_FAULT_KIND) };

struct source_position {
    const char *class_name; /* internal */
    const char *method;
    const char *file; /* without folders, or NULL */
    uint32_t line;    /* or 0 */
};

/* A device buffer, zeroed before the first pass. The first uncaught exception fills it in. After
 * that or a side exit, later passes do nothing. */
struct fault_record {
    int32_t passes; /* the failing pass's id plus one, or 0 */
    int32_t code;
    int32_t global_id[3];
    int32_t exit_passes; /* the id plus one of the pass in which work-items took exits, or 0 */
    int64_t operands[2];
    int32_t stopped[2]; /* for even and odd passes: whether this or an earlier one did either */
};

struct fault {
    class_id type; /* as the class source resolved it */
    const char *class_name;
    char *message; /* as the JVM words it, in modified UTF-8, or NULL; the caller frees it */
    struct source_position position;
};

/* One reason why a kernel cannot run on a device. */
struct problem {
    const char *reason;
    const char *advice; /* or NULL */
    /* The place itself, then each call that leads there, ending in the entry method. May be
     * empty. */
    const struct source_position *chain;
    uint32_t chain_length;
    bool needs_jdk; /* it may be none, but there is no JDK to read */
    /* Which of the chain is the innermost in the program's own code, and not in a library. */
    uint32_t own_frame;
    bool is_inevitable; /* no work-item finishes without getting there */
};

#endif
