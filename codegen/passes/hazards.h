/* What code can do that matters if a work-item leaves half-way, and the JVM runs it again. */
#ifndef CODEGEN_PASSES_HAZARDS_H
#define CODEGEN_PASSES_HAZARDS_H

#include "codegen/ir/ir.h"

enum {
    HAS_EFFECT = 1, /* it matters how often it runs */
    EXITS = 2,
    EFFECT_THEN_EXIT = 4,
    SEES_STORES = 8, /* it could tell, or let others tell, whether an earlier store has happened */
};

struct hazards {
    bool may_differ_in_java;
    unsigned *of_functions; /* by id, once summarised */
};

/* The signals must have been found. */
struct hazards hazards_begin(const struct ir_program *program);

/* The function's callees must have been summarised. */
unsigned hazards_summarise(struct hazards *hazards, const struct ir_function *function);
unsigned hazards_of(const struct hazards *hazards, const struct ir_value *value);

#endif
