/* Lowering starts with the cheapest form for each allocation and cell. Only the lowered program
 * shows where that will not do, and the kernel is then lowered again. */
#ifndef CODEGEN_CHOICES_H
#define CODEGEN_CHOICES_H

#include "codegen/objects/lower.h"

/* Call once the bounds have been analysed. Gives whether there is a new choice. Choices are kept in
 * the loader's arena. */
bool revise_choices(struct lowering_choices *choices, struct analysis *analysis,
                    const struct lowered *lowered);

#endif
