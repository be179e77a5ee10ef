/* The device library: the project's own versions of the JDK and Kernel classes that kernels use,
 * compiled from codegen/library at build time. */
#ifndef CODEGEN_CLASSES_LIBRARY_H
#define CODEGEN_CLASSES_LIBRARY_H

#include <stddef.h>
#include <stdint.h>

struct library_class {
    const char *name;
    uint32_t offset, size; /* of its class file, within library_bytes() */
};

/* Sorted by strcmp() on the name. */
extern const struct library_class library_classes[];
extern const size_t library_class_count;

/* All the class files, end to end. The command and the C library embed them. The JNI library
 * defines this function itself, and gets them from the jar, which has one copy for all platforms.
 */
const uint8_t *library_bytes(void);
extern const size_t library_byte_count;

#endif
