/* The order of a switch's cases, such that falling through needs no goto. */
#ifndef CODEGEN_EMIT_CASES_H
#define CODEGEN_EMIT_CASES_H

#include "codegen/emit/layout.h"

struct switch_case {
    struct ir_block *target;
    c_expressions keys;
    bool is_default;
    bool fallen_into; /* from the case before it; its block is written inside the switch */
};
typedef VEC(struct switch_case) switch_cases;

/* One case for each successor. Those fallen into are taken from the block's followers. `next` is
 * what comes after those followers, or NULL. */
switch_cases cases_arrange(struct arena *arena, struct site *sites, const struct ir_block *block,
                           const struct ir_block *next);

#endif
