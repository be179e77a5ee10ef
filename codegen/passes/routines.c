/* A routine is a function of the device library that is treated as one of OpenCL's own, such as the
 * sine. Early on, each call of one becomes a builtin that carries the routine's code:
 *
 *     call sin(x); y = result        =>        y = builtin java_sin(x)
 *
 * So the passes in between see one pure instruction, which they can number, drop, and copy for
 * several work-items, and which adds nothing to a kernel's size. lanes/link.c turns the builtins
 * back into calls. */
#include <assert.h>

#include "codegen/ir/calls.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

static const struct ir_builtin *builtin_for(const struct ir_function *routine)
{
    assert(routine->results.count == 1 && !routine->has_effect);
    struct ir_builtin *builtin = ARENA_NEW(routine->arena, struct ir_builtin);
    builtin->id = BUILTIN_ROUTINE;
    builtin->traits = BUILTIN_SIMPLE | (routine->routine == ROUTINE_RARE ? 0 : BUILTIN_LANE_WISE);
    builtin->name = text_format(routine->arena, "java_%s", routine->name);
    builtin->routine = routine;
    return builtin;
}

/* `builtins` is by function id. */
static void replace_calls(struct ir_function *function, const struct ir_builtin *const *builtins)
{
    bool changed = false;
    IR_EACH_IN_FUNCTION (value, function) {
        struct ir_value *call = value->op == IR_RESULT ? ir_operand(value, 0) : NULL;
        if (!call || !builtins[call->callee->id])
            continue;
        assert(!call->caught); /* only the library calls routines, and it catches nothing */
        value->op = IR_BUILTIN;
        value->builtin = builtins[call->callee->id];
        value->operands = call->operands;
        ir_remove(call);
        changed = true;
    }
    if (changed)
        simplify_function(function);
}

void outline_routines(struct ir_program *program)
{
    ir_order_functions(program);
    const struct ir_builtin **builtins =
        ARENA_ARRAY(program->arena, const struct ir_builtin *, program->functions.count);
    VEC_EACH (function, program->functions) {
        replace_calls(function, builtins);
        if (function->routine != ROUTINE_NONE) {
            inline_callees(program, function);
            builtins[function->id] = builtin_for(function);
        }
    }
    ir_order_functions(program);
}

bool calls_routine(const struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_routine_of(value))
                return true;
        }
    }
    return false;
}
