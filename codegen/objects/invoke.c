/* Lowers calls. A virtual call becomes a test of the receiver's tag for each method that it can
 * run. */
#include "codegen/objects/lowering.h"

static struct datum call_target(struct lowering *lowering, const struct instance *callee,
                                struct ir_function *function, bool caught)
{
    struct ir_builder *out = &lowering->out;
    ir_values arguments = {0};
    VEC_EACH (parameter, callee->function->parameters) {
        datum_flatten(lowering, lowered_operand(lowering, parameter->index),
                      sort_of(lowering, callee, parameter), IN_REGISTERS, &arguments);
    }
    ir_values results = {0};
    struct ir_value *call = ir_call(out, function, arguments, &results);
    call->caught = caught;
    if (caught)
        ir_set(out, lowering->threw, ir_emit(out, IR_THREW, IR_BOOL, call, NULL));
    return datum_assemble(lowering, result_sort(callee), IN_REGISTERS, &results.items);
}

static void unwind_if_thrown(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    struct ir_builder unwind = ir_build_block(out->function);
    ir_end(&unwind, IR_UNWIND);
    ir_branch_away(out, ir_get(out, lowering->threw, IR_BOOL), unwind.block);
}

struct datum lower_call(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    struct place place = lowering->place;
    const targets *all = &place.instance->targets[place.value->id];
    const struct set *recycled = lowering->heap->empty;
    VEC_EACH (target, *all)
        recycled = set_union(lowering->heap, recycled, target.instance->recycles);

    /* Pins must come off even if the callee throws, since some caller may catch that and go on. */
    bool pinned = pin_live_references(lowering, recycled, 1);
    bool caught = place.value->caught || (pinned && lowering->analysis->catches);
    if (caught) {
        lowering->threw = ir_new_variable(out->function);
        ir_set(out, lowering->threw, ir_zero(out, IR_BOOL));
    }
    struct choice choice =
        choice_begin(lowering, sort_of(lowering, place.instance, place.value), all->count);
    VEC_EACH (target, *all) {
        choice_when(lowering, &choice, target.receivers ? lowered_operand(lowering, 0) : NULL,
                    target.receivers);
        struct datum result = call_target(lowering, target.instance,
                                          lowered_function(lowering, target.instance), caught);
        choice_yield(lowering, &choice, &result);
    }
    struct datum result = choice_end(lowering, &choice);
    pin_live_references(lowering, recycled, -1);
    if (caught && !place.value->caught)
        unwind_if_thrown(lowering);
    return result;
}
