/* The instructions that end a block. A branch is turned round, so that successor 0 is the code that
 * follows it and the condition is the one that the programmer wrote. */
#include "codegen/ir/fold.h"
#include "codegen/lift/lifter.h"

/* What holds when ifeq to ifle, or if_icmpeq to if_icmple, do not jump. */
static const enum ir_op falls_through[] = {IR_NE, IR_EQ, IR_GE, IR_LT, IR_LE, IR_GT};

static struct ir_value *compare_with_zero(struct lifter *lifter, enum ir_op op)
{
    struct ir_builder *out = &lifter->out;
    struct ir_value *value = lifter_pop(lifter, IR_INT);
    const struct comparison *comparison = &lifter->comparison;
    if (value != comparison->result || value->op == IR_CONSTANT)
        return ir_binary(out, op, value, ir_int(out, 0));
    bool true_of_nan =
        comparison->if_unordered > 0 ? op == IR_GT || op == IR_GE : op == IR_LT || op == IR_LE;
    if (!true_of_nan)
        return ir_binary(out, op, comparison->left, comparison->right);
    return ir_unary(out, IR_NOT,
                    ir_binary(out, ir_negated(op), comparison->left, comparison->right));
}

/* Whether the code here is `if (a != b) a.addSuppressed(b)`, which ecj writes for a resource. */
static bool guards_suppression(const struct lifter *lifter)
{
    const struct instruction *at = &lifter->code.instructions[lifter->at];
    if (at->opcode != OP_IF_ACMPEQ || lifter->at < 2 || at->target != lifter->at + 4)
        return false;
    for (int i = 1; i <= 2; i++) {
        if (at[i].opcode != OP_ALOAD || at[i - 3].opcode != OP_ALOAD ||
            at[i].slot != at[i - 3].slot || lifter->leaders[lifter->at + 1 - i])
            return false;
    }
    return at[3].opcode == OP_INVOKEVIRTUAL && text_equal(at[3].constant->name, "addSuppressed") &&
           text_equal(at[3].constant->class_name, "java/lang/Throwable");
}

static struct ir_value *lift_condition(struct lifter *lifter, enum opcode opcode)
{
    struct ir_builder *out = &lifter->out;
    if (opcode <= OP_IFLE)
        return compare_with_zero(lifter, falls_through[opcode - OP_IFEQ]);
    if (opcode <= OP_IF_ICMPLE) {
        struct ir_value *right = lifter_pop(lifter, IR_INT);
        struct ir_value *left = lifter_pop(lifter, IR_INT);
        return ir_binary(out, falls_through[opcode - OP_IF_ICMPEQ], left, right);
    }
    struct ir_value *last = lifter_pop(lifter, IR_REFERENCE);
    /* Exceptions have no identity on a device, and there the call does nothing but check `a`. */
    if (guards_suppression(lifter)) {
        lifter_pop(lifter, IR_REFERENCE);
        return ir_unary(out, IR_NOT, ir_emit(out, IR_IS_NULL, IR_BOOL, last, NULL));
    }
    struct ir_value *same = opcode <= OP_IF_ACMPNE ? ir_emit(out, IR_SAME, IR_BOOL,
                                                             lifter_pop(lifter, IR_REFERENCE), last)
                                                   : ir_emit(out, IR_IS_NULL, IR_BOOL, last, NULL);
    return opcode == OP_IF_ACMPNE || opcode == OP_IFNONNULL ? same : ir_unary(out, IR_NOT, same);
}

static void lift_branch(struct lifter *lifter, const struct instruction *instruction)
{
    struct ir_value *condition = lift_condition(lifter, instruction->opcode);
    struct ir_block *next = lifter_leave_for(lifter, lifter->at + 1);
    ir_branch(&lifter->out, condition, next, lifter_leave_for(lifter, instruction->target));
}

static uint32_t successor_for(struct lifter *lifter, uint32_t target)
{
    struct ir_block *from = lifter->out.block;
    struct ir_block *to = lifter_leave_for(lifter, target);
    for (uint32_t i = 0; i < from->successors.count; i++) {
        if (from->successors.items[i] == to)
            return i;
    }
    ir_add_edge(lifter->out.function, from, to);
    return from->successors.count - 1;
}

static void lift_switch(struct lifter *lifter, struct ir_value *key, uint32_t otherwise,
                        const struct switch_case *cases, uint32_t count)
{
    ir_cases *kept = ARENA_NEW(lifter->arena, ir_cases);
    successor_for(lifter, otherwise);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t successor = successor_for(lifter, cases[i].target);
        if (successor != 0)
            VEC_PUSH(lifter->arena, *kept, (struct ir_case){cases[i].key, successor});
    }
    ir_emit(&lifter->out, IR_SWITCH, IR_VOID, key, NULL)->cases = kept;
}

/* Old compilers share a finally block through jsr, which pushes its own place in the code. A ret
 * is then a switch over the calls of the subroutine that starts by storing into its local. */
static void lift_subroutine_return(struct lifter *lifter, uint32_t slot)
{
    const struct instruction *code = lifter->code.instructions;
    VEC(struct switch_case) callers = {0};
    for (uint32_t i = 0; i + 1 < lifter->code.count; i++) {
        if (code[i].opcode != OP_JSR)
            continue;
        const struct instruction *first = &code[code[i].target];
        if (first->opcode != OP_ASTORE || first->slot == slot)
            VEC_PUSH(lifter->arena, callers, (struct switch_case){(int32_t)i, i + 1});
    }
    if (callers.count == 0) {
        lifter_reject(lifter, "a ret has no jsr");
        return;
    }
    lift_switch(lifter, lifter_load(lifter, slot, IR_INT), callers.items[0].target, callers.items,
                callers.count);
}

static void lift_return(struct lifter *lifter, enum opcode opcode)
{
    const struct ir_function *function = lifter->out.function;
    struct ir_value *result = NULL;
    if (method_is_constructor(lifter->method))
        result = function->parameters.items[0];
    else if (opcode != OP_RETURN)
        result = lifter_pop(lifter, (enum ir_type)(IR_INT + opcode - OP_IRETURN));
    if ((result ? result->type : IR_VOID) !=
        (function->results.count ? function->results.items[0] : IR_VOID))
        lifter_reject(lifter, "a return does not suit the method's type");
    ir_emit(&lifter->out, IR_RETURN, IR_VOID, result, NULL);
}

bool lift_jump(struct lifter *lifter, const struct instruction *instruction)
{
    enum opcode opcode = instruction->opcode;
    if (opcode_is_branch(opcode)) {
        lift_branch(lifter, instruction);
    } else if (opcode == OP_GOTO || opcode == OP_JSR) {
        if (opcode == OP_JSR)
            lifter_push(lifter, ir_int(&lifter->out, lifter->at));
        ir_jump(&lifter->out, lifter_leave_for(lifter, instruction->target));
    } else if (opcode == OP_RET) {
        lift_subroutine_return(lifter, instruction->slot);
    } else if (opcode == OP_LOOKUPSWITCH) {
        lift_switch(lifter, lifter_pop(lifter, IR_INT), instruction->target, instruction->cases,
                    instruction->case_count);
    } else if (opcode >= OP_IRETURN && opcode <= OP_RETURN) {
        lift_return(lifter, opcode);
    } else if (opcode == OP_ATHROW) {
        lift_throw(lifter, lifter_pop(lifter, IR_REFERENCE));
    } else {
        return false;
    }
    return true;
}
