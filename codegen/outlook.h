/* Finds which forms the variants of a translation could take, for the launcher to choose among. */
#ifndef CODEGEN_OUTLOOK_H
#define CODEGEN_OUTLOOK_H

#include "codegen/ir/ir.h"
#include "codegen/types/translation.h"

/* Sets the fields about merging, lanes, rows and sharing, from the others. */
void survey_forms(struct ir_program *program, struct translation *translation);

#endif
