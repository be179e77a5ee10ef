/* Reading descriptors, which the class-file parser has checked, and naming things as Java does. */
#ifndef CODEGEN_CLASSES_DESCRIPTOR_H
#define CODEGEN_CLASSES_DESCRIPTOR_H

#include "classfile/names.h"
#include "support/vec.h"

/* A field descriptor for each parameter, and one or "V" for the result. */
struct signature {
    VEC(const char *) parameters;
    const char *result;
};

struct signature descriptor_signature(struct arena *arena, const char *descriptor);

static inline bool descriptor_is_reference(const char *descriptor)
{
    return descriptor[0] == 'L' || descriptor[0] == '[';
}

/* The class that boxes a primitive, and back; NULL or 0 if there is none. */
const char *descriptor_box(char letter);
char descriptor_unboxed(const char *class_name);

/* "an int[]" for "[I". */
const char *java_name_with_article(struct arena *arena, const char *class_name);

/* "Entry" for "java/util/Map$Entry"; for an anonymous class, the name of the class around it. */
const char *java_simple_name(struct arena *arena, const char *internal_name);

#endif
