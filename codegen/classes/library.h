/* The device library: the project's own versions of the JDK and Kernel classes that kernels use,
 * compiled from codegen/library and embedded at build time. */
#ifndef CODEGEN_CLASSES_LIBRARY_H
#define CODEGEN_CLASSES_LIBRARY_H

#include <stddef.h>
#include <stdint.h>

struct library_class {
    const char *name;
    const uint8_t *bytes;
    size_t size;
};

/* Sorted by strcmp() on the name. */
extern const struct library_class library_classes[];
extern const size_t library_class_count;

#endif
