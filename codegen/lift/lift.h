/* Bytecode to SSA, one method at a time.
 *
 * A lifted method still speaks of references and of methods to call, and is the same wherever it is
 * called from. Every check that the JVM makes is an instruction of its own. What no device can do
 * becomes a REFUSE, which is reported only if the kernel can reach it. */
#ifndef CODEGEN_LIFT_LIFT_H
#define CODEGEN_LIFT_LIFT_H

#include "codegen/classes/classes.h"
#include "codegen/diagnostics/message.h"

struct body {
    struct ir_function *function;  /* simplified, with its flow analysed; NULL if refused */
    const struct refusal *refusal; /* to report where it is called */
    /* A constructor gives its object as its result, and sets the fields by WITH_FIELD, so that the
     * object can be a value. That fails if the constructor shows the object to other code. */
    bool leaks_this;
    const bool *only_throws; /* by block id: every path from there throws out of the method */
    bool is_leaf;            /* it is a routine, or neither checks, calls nor allocates */
    bool is_record_equals;   /* the one that a compiler writes */
    /* It reads a static final that is not settled yet, so a later run lifts it again. */
    bool awaits_constants;
    enum built_text built_text; /* the loader's at the time */
    uint32_t run;               /* of the translator, in which it was lifted */
};

const struct body *lift_method(struct loader *loader, struct method *method);

#endif
