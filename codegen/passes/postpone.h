/* Moves stores below the side exits that follow them, so that a launch needs no undo. */
#ifndef CODEGEN_PASSES_POSTPONE_H
#define CODEGEN_PASSES_POSTPONE_H

#include "codegen/passes/hazards.h"

/* Either leaves no effect before any of the function's exits, or changes nothing. Says which. */
bool postpone_stores(const struct hazards *hazards, struct ir_function *function);

#endif
