/* A CPU has few threads, and each runs a box of the range:
 *
 *     for (z...) for (y...) for (x = 0; x < width; x += lanes)
 *         run(first_x + x, first_y + y, first_z + z, width - x);
 *
 * The sides of the box are arguments, and a group is one thread. So a driver that compiles a kernel
 * anew for each shape of launch meets only one. */
#include "codegen/ir/calls.h"
#include "codegen/ir/variables.h"
#include "codegen/lanes/interleave.h"
#include "codegen/lanes/lanes.h"
#include "codegen/lanes/maths.h"
#include "codegen/lanes/widen.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

/* ---- The body ---- */

static void report_before_unwinding(struct ir_program *program, struct ir_function *body,
                                    const struct ir_memory *record)
{
    struct ir_builder failed = ir_build_block(body);
    VEC_EACH (block, body->blocks) {
        if (block->last && block->last->op == IR_UNWIND) {
            ir_remove_terminator(block);
            ir_jump(&(struct ir_builder){.function = body, .block = block}, failed.block);
        }
    }
    report_exception(program, &failed, record, NULL);
    ir_end(&failed, IR_UNWIND);
}

static void add_lane_to_id(struct ir_function *body)
{
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op != IR_GLOBAL_ID || value->index != 0)
            continue;
        struct ir_builder builder = ir_build_before(body, value);
        struct ir_value *first = ir_emit_indexed(&builder, IR_GLOBAL_ID, IR_INT, NULL, 0);
        ir_replace(value, ir_exact(&builder, IR_ADD, first,
                                   ir_emit(&builder, IR_LANE, IR_INT, NULL, NULL)));
    }
    ir_resolve_operands(body);
}

/* Lanes beyond the end of a row return at once. */
static void skip_surplus_lanes(struct ir_function *body)
{
    struct ir_value *left = ir_add_parameter(body, IR_INT, "items_left");
    struct ir_builder builder = {.function = body, .block = body->blocks.items[0]};
    struct ir_block *rest = ir_split_block(body, builder.block->first);
    ir_return_if(&builder,
                 ir_binary(&builder, IR_GE, ir_emit(&builder, IR_LANE, IR_INT, NULL, NULL), left));
    ir_jump(&builder, rest);
}

/* Gives the function that runs one vector of work-items, and declares the accumulators. */
static struct ir_function *make_body(struct ir_program *program,
                                     const struct variant_options *options,
                                     const struct parameter *parameters,
                                     const struct ir_memory *record, accumulators *gathered)
{
    inline_everything(program);
    struct ir_function *body = program->root;
    if (record)
        report_before_unwinding(program, body, record);
    promote_private_state(program, body);
    if (options->lanes > 1) {
        add_lane_to_id(body);
        interleave_private_memory(program, body, options->lanes);
    }
    take_ids_as_parameters(body);
    if (options->private_accumulators)
        *gathered =
            privatise_accumulators(program, body, parameters, options->values, SPACE_PRIVATE);
    if (options->lanes > 1) {
        if (options->padded[0])
            skip_surplus_lanes(body);
        body = widen_function(program, body, options->lanes);
        program->root = program->functions.items[0] = body;
    }
    lower_private_atomics(body);
    program->lanes = options->lanes > 1 ? options->lanes : options->maths_lanes;
    if (program->lanes > 1)
        maths_call_on_vectors(body, program->lanes);
    return body;
}

/* ---- The root ---- */

struct side {
    struct ir_value *first, *length;
};

static struct side side_of_box(struct ir_program *program, struct ir_builder *out,
                               uint32_t dimension)
{
    static const char *const names[][3] = {{"first_x", "first_y", "first_z"},
                                           {"width", "height", "depth"}};
    struct ir_value *run = launch_value(program, ARGUMENT_RUN, dimension);
    struct ir_value *thread =
        ir_exact(out, IR_ADD, ir_emit_indexed(out, IR_GLOBAL_ID, IR_INT, NULL, dimension),
                 launch_value(program, ARGUMENT_FIRST_GROUP, dimension));
    struct ir_value *first = ir_exact(out, IR_MUL, thread, run);
    struct ir_value *left =
        ir_exact(out, IR_SUB, launch_value(program, ARGUMENT_GLOBAL_SIZE, dimension), first);
    struct side side = {first, ir_binary(out, IR_MIN, run, left)};
    side.first->name = names[0][dimension];
    side.length->name = names[1][dimension];
    return side;
}

static void run_box(struct ir_program *program, struct ir_builder *out, struct ir_function *body,
                    uint32_t lanes)
{
    struct side sides[3];
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        sides[dimension] = side_of_box(program, out, dimension);
    struct ir_loop loops[3];
    for (uint32_t dimension = 3; dimension-- > 0;) {
        loops[dimension] = ir_begin_strided_loop(out, ir_int(out, 0), sides[dimension].length,
                                                 ir_int(out, dimension == 0 ? lanes : 1));
    }
    struct ir_value *arguments[4];
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        arguments[dimension] =
            ir_exact(out, IR_ADD, sides[dimension].first, loops[dimension].counter);
    arguments[3] = ir_exact(out, IR_SUB, sides[0].length, loops[0].counter);
    ir_values results = {0};
    ir_call(out, body, (ir_values){arguments, body->parameters.count, 4}, &results)->caught = true;
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        ir_end_loop(out, loops[dimension]);
}

void run_in_lanes(struct ir_program *program, const struct variant_options *options,
                  const struct parameter *parameters, const struct ir_memory *record)
{
    accumulators gathered = {0};
    struct ir_function *body = make_body(program, options, parameters, record, &gathered);
    struct ir_builder out = begin_new_root(program);
    clear_accumulators(&out, gathered);
    run_box(program, &out, body, options->lanes);
    flush_accumulators(&out, gathered);
    ir_end(&out, IR_RETURN);
}
