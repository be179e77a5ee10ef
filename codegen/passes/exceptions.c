/* Spells out how an exception leaves a function:
 *
 *     check c, a, b      =>     if (!c) { raise code, a, b; unwind }
 *     call f             =>     call f; if (pending) unwind          if f can throw
 */
#include "codegen/ir/build.h"
#include "codegen/ir/calls.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

/* Ends the block before the builder's place, and gives a builder for the block that runs instead of
 * the rest if the condition holds. */
static struct ir_builder divert(struct ir_builder *builder, struct ir_value *condition)
{
    struct ir_block *rest = ir_split_block(builder->function, builder->before);
    struct ir_builder diverted = ir_build_block(builder->function);
    diverted.position = builder->position;
    builder->before = NULL;
    ir_branch(builder, condition, diverted.block, rest);
    return diverted;
}

void fail_check(struct ir_builder *builder, const struct ir_value *check)
{
    builder->position = check->position;
    ir_raise(builder, ir_int(builder, check->check->code), ir_operand(check, 1),
             ir_operand(check, 2));
    ir_end(builder, IR_UNWIND);
}

static void expand_check(struct ir_function *function, struct ir_value *check)
{
    struct ir_builder builder = ir_build_before(function, check);
    struct ir_builder failed = divert(&builder, ir_unary(&builder, IR_NOT, ir_operand(check, 0)));
    fail_check(&failed, check);
    ir_remove(check);
}

static void expand_call(struct ir_function *function, struct ir_value *call)
{
    struct ir_builder builder = ir_build_after(function, call);
    struct ir_builder thrown = divert(&builder, ir_is_pending(&builder));
    ir_end(&thrown, IR_UNWIND);
    call->caught = true;
}

static void expand_test(struct ir_function *function, struct ir_value *threw)
{
    struct ir_builder builder = ir_build_after(function, threw);
    bool possible = ir_operand(threw, 0)->callee->throws;
    ir_replace(threw, possible ? ir_is_pending(&builder) : ir_zero(&builder, IR_BOOL));
}

void expand_exceptions(struct ir_function *function)
{
    ir_values found = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_CHECK || value->op == IR_THREW ||
            (value->op == IR_CALL && value->callee->throws && !value->caught))
            VEC_PUSH(function->arena, found, value);
    }
    while (found.count > 0) { /* backwards, so that each split moves few instructions */
        struct ir_value *value = VEC_POP(found);
        if (value->op == IR_CHECK)
            expand_check(function, value);
        else if (value->op == IR_CALL)
            expand_call(function, value);
        else
            expand_test(function, value);
    }
    simplify_function(function);
    ir_summarise_function(function);
}

void expand_all_exceptions(struct ir_program *program)
{
    VEC_EACH (function, program->functions)
        expand_exceptions(function);
}
