/* A whole program as one string of bytes: a word of variant options, the kernel's class file, and
 * those that it needs. Each file follows its length. */
#ifndef TESTS_FUZZ_BUNDLE_H
#define TESTS_FUZZ_BUNDLE_H

#include "bc2cl/translate.h"
#include "classfile/classfile.h"
#include "support/text.h"
#include "support/vec.h"

struct bundled {
    struct text file;
    const struct classfile *class; /* NULL if it is malformed */
    bool was_read;                 /* through the class path */
};

/* Start one with its arena. All functions are to be called under arena_run(). */
struct bundle {
    struct arena *arena;
    uint32_t options;
    VEC(struct bundled) classes;
    const struct bc2cl_class_path *jdk; /* asked for a class that the bundle lacks; or NULL */
};

void bundle_add(struct bundle *bundle, const void *bytes, size_t size);
/* Takes what it can from any bytes. */
void bundle_unpack(struct bundle *bundle, const uint8_t *bytes, size_t size);
struct text bundle_pack(const struct bundle *bundle);

struct bc2cl_class bundle_class(const struct bundle *bundle, uint32_t index);
struct bc2cl_class_path bundle_class_path(struct bundle *bundle);

#endif
