/* A class file as text for people: its members, and the instructions of each method. */
#ifndef CLASSFILE_DISASSEMBLE_H
#define CLASSFILE_DISASSEMBLE_H

#include "classfile/classfile.h"
#include "support/text.h"

/* Appends the listing. Returns false and fills in the error if some method's code is malformed. */
bool classfile_disassemble(struct text *out, const struct classfile *file,
                           struct classfile_error *error);

#endif
