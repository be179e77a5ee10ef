/* Turns the builtins that stand for routines (passes/routines.c) back into calls. The program gets
 * one copy of a routine for its calls on scalars, and one for those on vectors. */
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/lanes/lanes.h"
#include "codegen/lanes/widen.h"
#include "support/text.h"

static struct ir_function *add_copy(struct ir_program *program, const struct ir_builtin *builtin,
                                    uint32_t lanes)
{
    struct ir_function *copy = ir_copy_function(program, builtin->routine);
    copy->name = builtin->name;
    copy->never_inline = builtin->routine->routine == ROUTINE_RARE;
    if (lanes > 1) {
        copy = widen_function(program, copy, lanes, PARAMETERS_VARY);
        copy->name = text_format(program->arena, "%s_x%u", builtin->name, lanes);
    }
    VEC_PUSH(program->arena, program->functions, copy);
    return copy;
}

static void link_calls(struct ir_program *program, struct ir_function *function, struct map *copies)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (!ir_routine_of(value))
            continue;
        const uintptr_t key[] = {(uintptr_t)value->builtin, value->type};
        void **copy = map_slot(program->arena, copies, key, sizeof key);
        if (!*copy)
            *copy = add_copy(program, value->builtin, ir_lane_count(value->type));
        struct ir_builder builder = ir_build_before(function, value);
        ir_values results = {0};
        ir_call(&builder, *copy, value->operands, &results);
        ir_replace(value, results.items[0]);
    }
    ir_resolve_operands(function);
}

void link_routines(struct ir_program *program)
{
    struct map copies = {0};
    for (uint32_t i = 0; i < program->functions.count; i++) /* copies may call routines too */
        link_calls(program, program->functions.items[i], &copies);
    ir_summarise_calls(program);
}
