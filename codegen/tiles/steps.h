/* How far each value moves from one work-item to the next, or from one iteration to the next. */
#ifndef CODEGEN_TILES_STEPS_H
#define CODEGEN_TILES_STEPS_H

#include "codegen/tiles/loops.h"

enum step_kind {
    STEP_EXACT,   /* by `amount`, wrapping */
    STEP_ROUGH,   /* mostly by no more than that, as after a clamp or a division */
    STEP_FAR,     /* by some unknown distance that is the same each time, such as a row's length */
    STEP_UNKNOWN, /* by what data says */
};

struct step {
    enum step_kind kind;
    int64_t amount;
};

/* Both are by value id, for a reducible function whose flow is analysed. */
const struct step *steps_along_dimension(const struct ir_function *function, uint32_t dimension);
const struct step *steps_along_loop(const struct ir_function *function,
                                    const struct inner_loop *loop);

static inline bool step_is_zero(struct step step)
{
    return step.kind == STEP_EXACT && step.amount == 0;
}

/* Whether accesses at such indices share their cache lines, without all being one. */
static inline bool step_is_near(struct step step)
{
    enum { NEAR = 4 };
    return step.kind <= STEP_ROUGH && !step_is_zero(step) && step.amount >= -NEAR &&
           step.amount <= NEAR;
}

static inline bool step_is_wide(struct step step)
{
    return !step_is_zero(step) && !step_is_near(step);
}

/* Whether the instruction is a plain load or store of an array that all work-items can reach. */
static inline bool is_global_access(const struct ir_value *value)
{
    return (value->op == IR_LOAD || value->op == IR_STORE) && !value->memory->is_volatile &&
           !value->memory->declared && value->memory->space <= SPACE_CONSTANT;
}

enum moment { AT_THE_START, AT_ANY_TIME };

/* By value id: whether any thread could compute it from a work-item's ids, at that moment. */
const bool *find_recomputable(const struct ir_function *function, enum moment moment);

#endif
