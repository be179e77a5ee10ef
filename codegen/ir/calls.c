#include "codegen/ir/calls.h"

static void number_functions(const struct ir_program *program)
{
    for (uint32_t i = 0; i < program->functions.count; i++)
        program->functions.items[i]->id = i;
}

components ir_call_components(struct ir_program *program)
{
    number_functions(program);
    vertices *callees = ARENA_ARRAY(program->arena, vertices, program->functions.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op == IR_CALL)
                VEC_PUSH(program->arena, callees[function->id], value->callee->id);
        }
    }
    return graph_components(program->arena, callees, program->functions.count, program->root->id);
}

void ir_order_functions(struct ir_program *program)
{
    components all = ir_call_components(program);
    ir_functions ordered = {0};
    VEC_EACH (component, all) {
        VEC_EACH (member, component.members)
            VEC_PUSH(program->arena, ordered, program->functions.items[member]);
    }
    program->functions = ordered;
    number_functions(program);
}

void ir_summarise_function(struct ir_function *function)
{
    function->throws = function->has_barrier = function->has_effect = false;
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_CALL) {
            function->throws |= value->callee->throws && !value->caught;
            function->has_barrier |= value->callee->has_barrier;
            function->has_effect |= value->callee->has_effect;
        } else {
            function->throws |= value->op == IR_CHECK || value->op == IR_UNWIND;
            function->has_barrier |= value->op == IR_BARRIER;
            function->has_effect |= ir_has_trait(value, IR_EFFECT);
        }
    }
}

void ir_summarise_calls(struct ir_program *program)
{
    ir_order_functions(program);
    VEC_EACH (function, program->functions)
        ir_summarise_function(function);
}
