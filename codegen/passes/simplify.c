#include "codegen/passes/simplify.h"

#include "codegen/ir/flow.h"
#include "codegen/ir/validate.h"

/* The steps get most things in one go. What is left after this many only costs a little speed. */
enum { MOST_ROUNDS = 8 };

static void mark_needed(struct arena *arena, struct ir_value *value, bool *needed, ir_values *work)
{
    if (!needed[value->id]) {
        needed[value->id] = true;
        VEC_PUSH(arena, *work, value);
    }
}

bool remove_dead_code(struct ir_function *function)
{
    bool *needed = ARENA_ARRAY(function->arena, bool, function->value_count);
    ir_values work = {0};
    IR_EACH_IN_FUNCTION (root, function) {
        if (ir_has_trait(root, IR_EFFECT | IR_ENDS))
            mark_needed(function->arena, root, needed, &work);
        while (work.count > 0) {
            struct ir_value *value = VEC_POP(work);
            for (uint32_t i = 0; i < value->operands.count; i++) {
                value->operands.items[i] = ir_operand(value, i);
                mark_needed(function->arena, value->operands.items[i], needed, &work);
            }
        }
    }
    bool changed = false;
    IR_EACH_IN_FUNCTION (value, function) {
        if (!needed[value->id]) {
            ir_remove(value);
            changed = true;
        }
    }
    return changed;
}

void simplify_function(struct ir_function *function)
{
    ir_analyse_flow(function);
    bool changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        changed = simplify_values(function);
        ir_analyse_flow(function);
        remove_dead_code(function);
        if (simplify_blocks(function)) {
            changed = true;
            ir_analyse_flow(function);
            remove_dead_code(function);
        }
    }
    ir_assert_valid(function, "simplifying");
}

void simplify_program(struct ir_program *program)
{
    VEC_EACH (function, program->functions)
        simplify_function(function);
}
