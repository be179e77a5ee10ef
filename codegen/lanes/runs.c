/* A CPU has few threads, and each runs a box of the range:
 *
 *     for (z...) for (y...) for (x = 0; x < width; x += lanes)
 *         run(first_x + x, first_y + y, first_z + z, width - x);
 *
 * A body may take the loop over y into itself (columns.c). A kernel that uses its group steps
 * through the box a group at a time instead (groups.c). The sides of the box are arguments, and to
 * the driver a group is one thread. So a driver that compiles a kernel anew for each shape of
 * launch meets only one. */
#include "codegen/ir/copy.h"
#include "codegen/lanes/body.h"
#include "codegen/lanes/calls.h"
#include "codegen/lanes/columns.h"
#include "codegen/lanes/costs.h"
#include "codegen/lanes/groups.h"
#include "codegen/lanes/interleave.h"
#include "codegen/lanes/lanes.h"
#include "codegen/lanes/rows.h"
#include "codegen/lanes/selects.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

/* Loops over the box, in which the builder is left. */
struct box {
    struct ir_loop loops[3];
    struct ir_value *ids[3]; /* of the first work-item of this step */
    struct ir_value *left;   /* from that to the end of its row */
    struct ir_value *height;
};

/* A step of 0 takes the whole side. */
static struct box begin_box(struct ir_program *program, struct ir_builder *out,
                            const uint32_t *steps)
{
    static const char *const names[][3] = {
        {"first_x", "first_y", "first_z"}, {"width", "height", "depth"}, {"x", "y", "z"}};
    struct ir_value *firsts[3];
    struct ir_value *sides[3];
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        struct ir_value *run = launch_value(program, ARGUMENT_RUN, dimension);
        struct ir_value *thread =
            ir_exact(out, IR_ADD, ir_emit_indexed(out, IR_GLOBAL_ID, IR_INT, NULL, dimension),
                     launch_value(program, ARGUMENT_FIRST_GROUP, dimension));
        struct ir_value *size = launch_value(program, ARGUMENT_GLOBAL_SIZE, dimension);
        firsts[dimension] = ir_exact(out, IR_MUL, thread, run);
        sides[dimension] =
            ir_binary(out, IR_MIN, run, ir_exact(out, IR_SUB, size, firsts[dimension]));
        firsts[dimension]->name = names[0][dimension];
        sides[dimension]->name = names[1][dimension];
    }
    struct box box = {.height = sides[1]};
    for (uint32_t dimension = 3; dimension-- > 0;) {
        struct ir_value *step = steps[dimension] ? ir_int(out, steps[dimension]) : sides[dimension];
        box.loops[dimension] = ir_begin_strided_loop(out, ir_int(out, 0), sides[dimension], step);
        ir_name_loop(box.loops[dimension], names[2][dimension]);
    }
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        box.ids[dimension] = ir_exact(out, IR_ADD, firsts[dimension], box.loops[dimension].counter);
    box.left = ir_exact(out, IR_SUB, sides[0], box.loops[0].counter);
    return box;
}

static void end_box(struct ir_builder *out, const struct box *box)
{
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        ir_end_loop(out, box->loops[dimension]);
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

/* Gives the function for one lane, with its ids as parameters, in the form that suits it. */
static struct ir_function *choose_form(struct ir_program *program, struct ir_function *body,
                                       const struct variant_options *options,
                                       struct lane_form *form)
{
    struct ir_function *column =
        options->lanes > 1 ? columns_create(program, body, options, form) : NULL;
    if (column)
        return column;
    add_lane_to_id(body);
    take_ids_as_parameters(body);
    return body;
}

static void improve_accesses(struct ir_program *program, struct ir_function *body,
                             const struct variant_options *options, struct lane_form *form)
{
    enum { SURE_GAIN = 4, LARGEST_SMALL = 48 };
    double scalar_cost = costs_in_scalars(body);
    form->selects = selects_replace_branches(program, body);
    rows_use_tiles(program, body, options, form);
    /* Columns have been chosen for what they save, which the cost model does not see. */
    double gain =
        form->runs_columns ? SURE_GAIN : scalar_cost / costs_in_lanes(body, options->lanes);
    form->is_sure = gain >= SURE_GAIN || gain * SURE_GAIN <= 1;
    form->is_small = ir_instruction_count(body) <= LARGEST_SMALL;
    if (options->may_decline_lanes && gain < 1)
        form->declined = LANES_WOULD_BE_SLOWER;
    simplify_function(body);
}

/* Whether a work-item costs little beside a masked access, or beside the start of a box. */
static bool is_brief(struct ir_function *body)
{
    enum { LONGEST_BRIEF = 64, LARGEST_BRIEF = 256 };
    if (ir_instruction_count(body) > LARGEST_BRIEF)
        return false;
    ir_analyse_flow(body);
    VEC_EACH (block, body->blocks) {
        if (block->loop)
            return false;
    }
    return costs_in_scalars(body) <= LONGEST_BRIEF;
}

/* Runs the work-items that do not fill a vector one at a time, so that the vectors need no mask.
 * The box must step by whole rows. */
static void run_row_and_remainder(struct ir_builder *out, struct ir_function *wide,
                                  struct ir_function *single, const struct box *box, uint32_t lanes)
{
    struct ir_value *remainder = ir_binary(out, IR_AND, box->left, ir_int(out, lanes - 1));
    struct ir_value *full = ir_exact(out, IR_SUB, box->left, remainder);
    struct ir_loop loop = ir_begin_strided_loop(out, ir_int(out, 0), full, ir_int(out, lanes));
    struct ir_value *ids[] = {ir_exact(out, IR_ADD, box->ids[0], loop.counter), box->ids[1],
                              box->ids[2]};
    call_body(out, wide, ids);
    ir_end_loop(out, loop);
    ids[0] = ir_exact(out, IR_ADD, box->ids[0], full);
    call_for_each_lane(out, single, ids, remainder);
}

static struct lane_form run_items(struct ir_program *program, struct ir_builder *out,
                                  struct ir_function *body, const struct variant_options *options,
                                  enum other_lanes others)
{
    struct lane_form form = {0};
    body = choose_form(program, body, options, &form);
    bool runs_vectors_along_rows = options->lanes > 1 && !form.runs_columns;
    bool restarts = runs_vectors_along_rows && others == OTHERS_RESTARTED;
    form.is_brief = !form.runs_columns && is_brief(body);
    bool has_scalar_remainder = runs_vectors_along_rows && options->padded[0] && form.is_brief;
    struct ir_function *single = restarts || has_scalar_remainder
                                     ? body_finish(program, ir_copy_function(program, body), 1)
                                     : NULL;
    if (restarts)
        exits_drop_reports(body);
    if (options->lanes > 1)
        improve_accesses(program, body, options, &form);
    if (options->padded[0] && options->lanes > 1 && !has_scalar_remainder)
        body_skip_surplus_lanes(body, ir_add_parameter(body, IR_INT, "items_left"));
    body = body_finish(program, body, options->lanes);
    if (restarts)
        exits_restart(body, single, options->lanes);

    uint32_t step = has_scalar_remainder ? 0 : options->lanes;
    struct box box = begin_box(program, out, (const uint32_t[]){step, !form.runs_columns, 1});
    struct ir_value *arguments[] = {box.ids[0], box.ids[1], box.ids[2],
                                    form.runs_columns ? box.height : box.left, box.left};
    if (has_scalar_remainder)
        run_row_and_remainder(out, body, single, &box, options->lanes);
    else
        call_body(out, body, arguments);
    end_box(out, &box);
    return form;
}

static void run_groups(struct ir_program *program, struct ir_builder *out, struct ir_function *body,
                       const struct variant_options *options)
{
    struct box box = begin_box(program, out, options->group_size);
    groups_run_one(program, out, body, options, box.ids);
    end_box(out, &box);
}

static bool runs_groups(const struct variant_options *options)
{
    return options->group_size[0] > 0;
}

void separate_private_memory(struct ir_program *program, const struct variant_options *options)
{
    interleave_private_memory(program, program->root,
                              runs_groups(options) ? groups_places(options) : options->lanes);
}

static bool divides_by_variable(const struct ir_function *body)
{
    IR_EACH_IN_FUNCTION (value, body) {
        if ((value->op == IR_DIV || value->op == IR_REM) && ir_is_integer(value->type) &&
            ir_operand(value, 1)->op != IR_CONSTANT)
            return true;
    }
    return false;
}

struct lane_form run_in_lanes(struct ir_program *program, const struct variant_options *options,
                              enum other_lanes others)
{
    struct ir_function *body = program->root;
    accumulators gathered = privatise_accumulators(program, body, &options->bins, SPACE_PRIVATE);
    bool divides = divides_by_variable(body);

    program->functions.count = 0;
    program->lanes = options->lanes;
    program->has_lone_threads = true;
    struct ir_builder out = begin_new_root(program);
    clear_accumulators(&out, gathered);
    struct lane_form form = {0};
    if (runs_groups(options))
        run_groups(program, &out, body, options);
    else
        form = run_items(program, &out, body, options, others);
    flush_accumulators(&out, gathered);
    ir_end(&out, IR_RETURN);
    form.divides_by_variable = divides;
    return form;
}
