/* The grammar of names and descriptors (JVMS 4.2 and 4.3), and their spelling in Java. */
#ifndef CLASSFILE_NAMES_H
#define CLASSFILE_NAMES_H

#include <stdint.h>

#include "support/arena.h"

enum { MAX_ARRAY_DIMENSIONS = 255, MAX_PARAMETER_SLOTS = 255 };

bool name_is_field(const char *name);
bool name_is_method(const char *name);
/* "java/lang/Object", or the descriptor of an array. */
bool name_is_class(const char *name);
bool descriptor_is_field(const char *descriptor);
bool descriptor_is_method(const char *descriptor);

/* The rest take valid names and descriptors. */

/* The local variables that a method's parameters fill, without `this`. */
uint32_t descriptor_parameter_slots(const char *descriptor);

/* The class that a field descriptor names ("java/lang/Object", "[I"); NULL for a primitive. */
const char *descriptor_class_name(struct arena *arena, const char *descriptor);

/* As Class.getName() has it: "a.B$C" for "a/B$C", and "[La.B;" for "[La/B;". */
const char *name_with_dots(struct arena *arena, const char *binary_name);
/* "int[]" for "[I", and "a.B$C" for "La/B$C;". */
const char *descriptor_in_java(struct arena *arena, const char *descriptor);
/* The same for the name of a class. */
const char *name_in_java(struct arena *arena, const char *class_name);

/* Modified UTF-8 in the standard form, which file systems and terminals use. A NUL or half of a
 * surrogate pair becomes U+FFFD. Other bytes are left alone, so the text may quote a file name. */
const char *name_in_utf8(struct arena *arena, const char *modified);

#endif
