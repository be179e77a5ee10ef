/* No barrier is left. The thread runs each phase for all the group's vectors in turn:
 *
 *     phase = 0;
 *     do {
 *         switch (phase) { case n: for (z...) for (y...) for (x...; x += lanes) phase_n(x, y, z); }
 *         phase = next_phase;
 *     } while (phase != 0 && !group_failed);
 */
#include "codegen/lanes/groups.h"

#include "codegen/lanes/body.h"
#include "codegen/lanes/phases.h"
#include "codegen/passes/simplify.h"

enum { LOCAL_IDS = 0, GROUP_IDS = 3, ITEMS_LEFT = 6, MOST_PARAMETERS };

static uint32_t row_places(const struct variant_options *options)
{
    return (options->group_size[0] + options->lanes - 1) / options->lanes * options->lanes;
}

uint32_t groups_places(const struct variant_options *options)
{
    return row_places(options) * options->group_size[1] * options->group_size[2];
}

/* Leaves only local and group ids. */
static void apply_group_size(struct ir_function *body, const uint32_t *size)
{
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op != IR_GLOBAL_ID && value->op != IR_LOCAL_ID && value->op != IR_LOCAL_SIZE)
            continue;
        struct ir_builder out = ir_build_before(body, value);
        struct ir_value *side = ir_int(&out, size[value->index]);
        struct ir_value *local =
            size[value->index] == 1
                ? ir_int(&out, 0)
                : ir_emit_indexed(&out, IR_LOCAL_ID, IR_INT, NULL, value->index);
        struct ir_value *group = ir_emit_indexed(&out, IR_GROUP_ID, IR_INT, NULL, value->index);
        struct ir_value *global =
            ir_exact(&out, IR_ADD, ir_exact(&out, IR_MUL, group, side), local);
        ir_replace(value, value->op == IR_LOCAL_SIZE ? side
                          : value->op == IR_LOCAL_ID ? local
                                                     : global);
    }
    simplify_function(body);
}

/* What stands for an id, or for the place in the group; NULL for any other instruction. */
static struct ir_value *id_from_parameters(struct ir_function *phase, struct ir_value *value,
                                           const struct variant_options *options)
{
    struct ir_value *const *parameters = phase->parameters.items;
    if (value->op == IR_GROUP_ID)
        return parameters[GROUP_IDS + value->index];
    if (value->op == IR_LOCAL_ID && value->index > 0)
        return parameters[LOCAL_IDS + value->index];
    if (value->op != IR_LOCAL_ID && value->op != IR_LANE)
        return NULL;
    struct ir_builder out = ir_build_before(phase, value);
    struct ir_value *x =
        ir_exact(&out, IR_ADD, parameters[LOCAL_IDS], ir_emit(&out, IR_LANE, IR_INT, NULL, NULL));
    if (value->op == IR_LOCAL_ID)
        return x;
    struct ir_value *layer =
        ir_exact(&out, IR_MUL, parameters[LOCAL_IDS + 2], ir_int(&out, options->group_size[1]));
    struct ir_value *row = ir_exact(&out, IR_ADD, layer, parameters[LOCAL_IDS + 1]);
    return ir_exact(&out, IR_ADD, ir_exact(&out, IR_MUL, row, ir_int(&out, row_places(options))),
                    x);
}

static void take_parameters(struct ir_function *phase, const struct variant_options *options)
{
    static const char *const names[ITEMS_LEFT] = {"local_x", "local_y", "local_z",
                                                  "group_x", "group_y", "group_z"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ir_add_parameter(phase, IR_INT, names[i]);
    IR_EACH_IN_FUNCTION (value, phase) {
        struct ir_value *id = id_from_parameters(phase, value, options);
        if (id)
            ir_replace(value, id);
    }
    simplify_function(phase);
}

/* A phase that begins inside a loop may enter it in two places, and then runs without vectors. */
static void run_phase(struct ir_program *program, struct ir_builder *out, struct ir_function *phase,
                      const struct variant_options *options, struct ir_value **arguments)
{
    const uint32_t *size = options->group_size;
    take_parameters(phase, options);
    uint32_t lanes = ir_is_irreducible(phase) ? 1 : options->lanes;
    if (size[0] % lanes != 0)
        body_skip_surplus_lanes(phase, ir_add_parameter(phase, IR_INT, "items_left"));
    phase = body_finish(program, phase, lanes);

    struct ir_loop loops[3] = {0};
    for (uint32_t dimension = 3; dimension-- > 0;) {
        uint32_t step = dimension == 0 ? lanes : 1;
        if (size[dimension] > step)
            loops[dimension] = ir_begin_strided_loop(
                out, ir_int(out, 0), ir_int(out, size[dimension]), ir_int(out, step));
        arguments[LOCAL_IDS + dimension] =
            loops[dimension].counter ? loops[dimension].counter : ir_int(out, 0);
    }
    arguments[ITEMS_LEFT] = ir_exact(out, IR_SUB, ir_int(out, size[0]), arguments[LOCAL_IDS]);
    ir_values results = {0};
    ir_call(out, phase, (ir_values){arguments, phase->parameters.count, MOST_PARAMETERS}, &results)
        ->caught = true;
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        if (loops[dimension].counter)
            ir_end_loop(out, loops[dimension]);
    }
}

/* Gives the number of the next phase, or 0 if the group is done. */
static struct ir_value *end_phase(struct ir_builder *out, const struct phases *phases)
{
    struct ir_value *zero = ir_int(out, 0);
    VEC_EACH (handover, phases->handovers)
        ir_store(out, handover.now, zero, ir_load(out, handover.next, zero));
    struct ir_value *is_well = ir_binary(out, IR_EQ, ir_load(out, phases->failed, zero), zero);
    return ir_select(out, is_well, ir_load(out, phases->next, zero), zero);
}

void groups_run_one(struct ir_program *program, struct ir_builder *out, struct ir_function *body,
                    const struct variant_options *options, struct ir_value *const *first_ids)
{
    apply_group_size(body, options->group_size);
    struct phases phases = phases_cut(program, body, groups_places(options));
    struct ir_value *arguments[MOST_PARAMETERS];
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        arguments[GROUP_IDS + dimension] = ir_exact(out, IR_DIV, first_ids[dimension],
                                                    ir_int(out, options->group_size[dimension]));
    }
    struct ir_value *zero = ir_int(out, 0);
    uint32_t current = ir_new_variable(out->function);
    ir_set(out, current, zero)->name = "phase";
    ir_store(out, phases.failed, zero, zero);
    struct ir_builder dispatch = ir_build_block(out->function);
    ir_jump(out, dispatch.block);
    ir_store(&dispatch, phases.next, zero, zero);
    ir_cases *cases = ARENA_NEW(program->arena, ir_cases);
    ir_emit(&dispatch, IR_SWITCH, IR_VOID, ir_get(&dispatch, current, IR_INT), NULL)->cases = cases;

    out->block = ir_new_block(out->function);
    for (uint32_t number = 0; number < phases.functions.count; number++) {
        struct ir_builder arm = ir_build_block(out->function);
        ir_add_edge(out->function, dispatch.block, arm.block);
        if (number > 0)
            VEC_PUSH(program->arena, *cases, (struct ir_case){(int32_t)number, number});
        run_phase(program, &arm, phases.functions.items[number], options, arguments);
        ir_jump(&arm, out->block);
    }
    struct ir_value *next = end_phase(out, &phases);
    ir_set(out, current, next)->name = "phase";
    ir_branch_away(out, ir_binary(out, IR_NE, next, zero), dispatch.block);
}
