/* The code that a JVM is running, which need not be that of any class file.
 *
 * A JVM tells the constant pool, the members and the bytecodes of a class as they are. An outline
 * is a class file with just those. Exception handlers, bootstrap methods and annotations can only
 * be had from a whole class file, which must first be shown to be of the same code. */
#ifndef CLASSFILE_OUTLINE_H
#define CLASSFILE_OUTLINE_H

#include "classfile/classfile.h"

/* Gives the file if it agrees with the outline. Otherwise gives the outline, with the file's
 * annotations, and with each method marked as incomplete that needs more. Gives NULL and fills in
 * the error if the outline is malformed. The scratch arena may be released afterwards. */
const struct classfile *outline_reconcile(struct arena *arena, struct arena *scratch,
                                          const struct classfile *file, const uint8_t *bytes,
                                          size_t size, struct classfile_error *error);

#endif
