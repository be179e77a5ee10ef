/* Proves that work-items race. */
#ifndef CODEGEN_RACES_H
#define CODEGEN_RACES_H

#include "codegen/objects/lower.h"
#include "codegen/types/race.h"

/* The program must be optimised, with its signals found. It is not changed. */
struct races find_races(struct loader *loader, const struct lowered *lowered);

#endif
