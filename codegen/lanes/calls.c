#include "codegen/lanes/calls.h"

void call_body(struct ir_builder *out, struct ir_function *body, struct ir_value **arguments)
{
    ir_values results = {0};
    uint32_t count = body->parameters.count;
    ir_call(out, body, (ir_values){arguments, count, count}, &results)->caught = true;
}

void call_for_each_lane(struct ir_builder *out, struct ir_function *single,
                        struct ir_value *const *first_ids, struct ir_value *count)
{
    struct ir_loop loop = ir_begin_loop(out, count);
    ir_name_loop(loop, "lane");
    struct ir_value *ids[] = {ir_exact(out, IR_ADD, first_ids[0], loop.counter), first_ids[1],
                              first_ids[2]};
    call_body(out, single, ids);
    ir_end_loop(out, loop);
}
