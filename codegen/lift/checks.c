/* Exceptions. Outside any try block a failed check or call simply leaves the method, which later
 * passes spell out. Inside one it is a branch to a landing: a block that takes the pending
 * exception and tries each handler's class in turn. */
#include "codegen/lift/lifter.h"

typedef VEC(uint32_t) range_numbers;

struct ir_value *lift_instance_of(struct lifter *lifter, struct ir_value *reference,
                                  struct class *class)
{
    struct ir_value *test = ir_emit(&lifter->out, IR_INSTANCE_OF, IR_BOOL, reference, NULL);
    test->class = class;
    return test;
}

struct ir_value *lift_narrowing(struct lifter *lifter, struct ir_value *reference,
                                struct class *class)
{
    struct ir_value *cast = ir_emit(&lifter->out, IR_CAST, IR_REFERENCE, reference, NULL);
    cast->class = class;
    return cast;
}

static void enter_handler(struct lifter *lifter, struct ir_value *exception, uint32_t handler)
{
    lifter->stack = (ir_values){0};
    lifter_push(lifter, exception);
    ir_jump(&lifter->out, lifter_leave_for(lifter, handler));
}

static void rethrow(struct lifter *lifter, struct ir_value *exception)
{
    ir_emit(&lifter->out, IR_THROW, IR_VOID, exception, NULL);
    ir_end(&lifter->out, IR_UNWIND);
}

static void build_landing(struct lifter *lifter, range_numbers ranges)
{
    struct ir_value *exception = ir_emit(&lifter->out, IR_CATCH, IR_REFERENCE, NULL, NULL);
    VEC_EACH (number, ranges) {
        const struct protected_range *range = &lifter->code.ranges[number];
        if (!range->catch_type) {
            enter_handler(lifter, exception, range->handler);
            return;
        }
        struct class *class = lifter_class(lifter, range->catch_type);
        struct ir_block *matched = ir_new_block(lifter->out.function);
        ir_branch_away(&lifter->out, lift_instance_of(lifter, exception, class), matched);
        struct ir_block *unmatched = lifter->out.block;
        lifter->out.block = matched;
        enter_handler(lifter, lift_narrowing(lifter, exception, class), range->handler);
        lifter->out.block = unmatched;
    }
    rethrow(lifter, exception);
}

/* The landing of the current instruction, or NULL if no handler covers it. */
static struct ir_block *find_landing(struct lifter *lifter)
{
    range_numbers ranges = {0};
    for (uint32_t i = 0; i < lifter->code.range_count; i++) {
        if (lifter->code.ranges[i].start <= lifter->at && lifter->at < lifter->code.ranges[i].end)
            VEC_PUSH(lifter->arena, ranges, i);
    }
    if (ranges.count == 0)
        return NULL;
    void **slot =
        map_slot(lifter->arena, &lifter->landings, ranges.items, ranges.count * sizeof(uint32_t));
    if (!*slot) {
        struct ir_block *block = lifter->out.block;
        ir_values stack = lifter->stack;
        *slot = lifter->out.block = ir_new_block(lifter->out.function);
        build_landing(lifter, ranges);
        lifter->out.block = block;
        lifter->stack = stack;
    }
    return *slot;
}

void lift_check(struct lifter *lifter, struct ir_check check, struct ir_value *holds,
                struct ir_value *first, struct ir_value *second)
{
    if (ir_is_constant(holds, true))
        return;
    struct ir_builder *out = &lifter->out;
    const struct ir_check *kept = arena_copy(lifter->arena, &check, sizeof check);
    first = first ? first : ir_int(out, 0);
    second = second ? second : ir_int(out, 0);
    struct ir_block *landing = find_landing(lifter);
    if (!landing) {
        struct ir_value *instruction = ir_emit(out, IR_CHECK, IR_VOID, holds, first);
        ir_add_operand(out, instruction, second);
        instruction->check = kept;
        return;
    }
    struct ir_block *passed = ir_new_block(out->function);
    struct ir_block *failed = ir_new_block(out->function);
    ir_branch(out, holds, passed, failed);
    out->block->last->caught = true;
    out->block = failed;
    ir_emit(out, IR_FAIL, IR_VOID, first, second)->check = kept;
    ir_jump(out, landing);
    out->block = passed;
}

static struct ir_value *is_null(struct lifter *lifter, struct ir_value *reference)
{
    return ir_emit(&lifter->out, IR_IS_NULL, IR_BOOL, reference, NULL);
}

void lift_null_check(struct lifter *lifter, struct ir_value *reference)
{
    if (reference == lifter->receiver || reference->op == IR_NEW || reference->op == IR_NEW_ARRAY)
        return;
    struct ir_value *present = ir_unary(&lifter->out, IR_NOT, is_null(lifter, reference));
    lift_check(lifter, (struct ir_check){.kind = FAULT_NULL}, present, NULL, NULL);
}

void lift_index_check(struct lifter *lifter, struct ir_value *array, struct ir_value *index)
{
    lift_null_check(lifter, array);
    struct ir_value *length = array->op == IR_NEW_ARRAY
                                  ? ir_operand(array, 0)
                                  : ir_emit(&lifter->out, IR_LENGTH, IR_INT, array, NULL);
    lift_check(lifter, (struct ir_check){.kind = FAULT_INDEX},
               ir_binary(&lifter->out, IR_BELOW, index, length), index, length);
}

void lift_size_check(struct lifter *lifter, struct ir_value *length)
{
    lift_check(lifter, (struct ir_check){.kind = FAULT_ARRAY_SIZE},
               ir_binary(&lifter->out, IR_GE, length, ir_int(&lifter->out, 0)), length, NULL);
}

struct ir_value *lift_cast(struct lifter *lifter, struct ir_value *reference, struct class *class)
{
    struct ir_value *absent = is_null(lifter, reference);
    struct ir_value *fits =
        ir_binary(&lifter->out, IR_OR, absent, lift_instance_of(lifter, reference, class));
    struct ir_value *tag = ir_emit(&lifter->out, IR_TAG_OF, IR_INT, reference, NULL);
    lift_check(lifter, (struct ir_check){.kind = FAULT_CAST, .target = class}, fits, tag, NULL);
    return lift_narrowing(lifter, reference, class);
}

void lift_throw(struct lifter *lifter, struct ir_value *exception)
{
    lift_null_check(lifter, exception);
    struct ir_block *landing = find_landing(lifter);
    if (landing) {
        ir_emit(&lifter->out, IR_THROW, IR_VOID, exception, NULL);
        ir_jump(&lifter->out, landing);
    } else {
        rethrow(lifter, exception);
    }
}

void lift_catch_from(struct lifter *lifter, struct ir_value *call)
{
    struct ir_block *landing = find_landing(lifter);
    if (landing) {
        call->caught = true;
        ir_branch_away(&lifter->out, ir_emit(&lifter->out, IR_THREW, IR_BOOL, call, NULL), landing);
    }
}

struct ir_value *lift_refusal(struct lifter *lifter, const struct refusal *refusal,
                              enum ir_type type)
{
    struct ir_value *stand_in = ir_emit(&lifter->out, IR_REFUSE, type, NULL, NULL);
    stand_in->refusal = refusal;
    return type == IR_VOID ? NULL : stand_in;
}
