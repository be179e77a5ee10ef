/* The loop over the rows of a box moves into the body, which serves two kinds of kernel.
 *
 * In a transpose, an access that is scattered over the lanes is consecutive down the column. It
 * then is a row of the new loop, and gets a tile (rows.c).
 *
 * In a product, an inner loop loads vectors that are the same all down the column. Several rows
 * then run in step (passes/jam.c), and share each load. The first of them also copy what they load
 * to a panel, where the rest find it in consecutive lines of the cache:
 *
 *     x = b[k * n + column];     =>     if (loads < filled) x = panel[loads];
 *                                       else panel[min(loads, last)] = x = b[k * n + column];
 *                                       loads++;
 */
#include "codegen/lanes/columns.h"

#include "codegen/ir/copy.h"
#include "codegen/ir/variables.h"
#include "codegen/lanes/rows.h"
#include "codegen/lanes/trips.h"
#include "codegen/passes/divergence.h"
#include "codegen/passes/items.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

enum { ACROSS = 1, DOWN = 2 };
/* Four rows of two registers each keep a core's multipliers busy, and leave room for operands. */
enum { ROWS_IN_STEP = 4, LARGEST_IN_STEP = 250, MOST_PANELS = 4, PANEL_BYTES = 256 * 1024 };
enum { ID_X, ID_Y, ID_Z, HEIGHT };

/* ---- What the body is like ---- */

static bool uses_row(const struct ir_function *body)
{
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op == IR_GLOBAL_ID && value->index == 1)
            return true;
    }
    return false;
}

/* A column that did would have to tell which row it was. */
static bool can_throw(const struct ir_function *body)
{
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op == IR_UNWIND || value->op == IR_REPORT)
            return true;
    }
    return false;
}

/* Rows in step would share the private memory of their lane. */
static const char *obstacle_to_steps(const struct ir_function *body)
{
    if (can_throw(body))
        return "a check or a side exit is left in the kernel";
    IR_EACH_IN_FUNCTION (value, body) {
        if (ir_uses_memory(value) &&
            (value->memory->declared || value->memory->is_signal || value->memory->is_volatile))
            return "the kernel has an array of its own, or a volatile field";
    }
    return ir_instruction_count(body) > LARGEST_IN_STEP ? "the kernel is too large" : NULL;
}

/* The loads in loops that differ across the lanes, but that each row makes alike, and in all lanes.
 */
static ir_values find_shared_loads(struct ir_function *body)
{
    struct divergence divergence = analyse_divergence(body, ACROSS | DOWN);
    ir_values loads = {0};
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op == IR_LOAD && value->block->loop && !divergence.stretches[value->block->id] &&
            divergence.varies_with[value->id] == ACROSS &&
            !trip_step_is(trips_find_steps(body, value->block->loop)[value->id], 0))
            VEC_PUSH(body->arena, loads, value);
    }
    return loads;
}

/* ---- Panels ---- */

typedef VEC(struct ir_memory *) panels;

/* `is_filled` tells whether an earlier row has run. The panel's last vector takes the overflow. */
static struct ir_memory *add_panel(struct ir_program *program, struct ir_function *body,
                                   struct ir_value *load, struct ir_value *is_filled,
                                   uint32_t lanes, uint32_t bytes)
{
    const struct ir_memory *array = load->memory;
    int64_t vectors = bytes / lanes / (uint32_t)parameter_type_size(array->element);
    struct ir_memory *panel = ir_declare_private(
        program, text_format(body->arena, "%s_panel", array->name), array->element,
        (struct ir_extent){.constant = (uint64_t)(vectors + 1) * lanes});
    uint32_t count = ir_new_variable(body);
    uint32_t loaded = ir_new_variable(body);

    struct ir_builder out = {body, load->block, .position = load->position};
    struct ir_block *rest = ir_split_block(body, load);
    struct ir_value *capacity = ir_int(&out, vectors);
    struct ir_value *loads = ir_get(&out, count, IR_INT);
    struct ir_value *place =
        ir_exact(&out, IR_ADD, ir_exact(&out, IR_MUL, loads, ir_int(&out, lanes)),
                 ir_emit(&out, IR_LANE, IR_INT, NULL, NULL));
    struct ir_builder found = ir_build_block(body);
    struct ir_value *filled = ir_select(&out, is_filled, capacity, ir_int(&out, 0));
    ir_branch_away(&out, ir_binary(&out, IR_LT, loads, filled), found.block);
    struct ir_value *next = ir_exact(&found, IR_ADD, loads, ir_int(&found, 1));
    ir_set(&found, loaded, ir_load(&found, panel, place));
    ir_set(&found, count, next)->name = "loads";
    ir_jump(&found, rest);

    struct ir_value *fresh = ir_load(&out, array, ir_operand(load, 0));
    ir_store(&out, panel, place, fresh);
    ir_set(&out, loaded, fresh);
    next = ir_exact(&out, IR_ADD, loads, ir_int(&out, 1));
    ir_set(&out, count, ir_binary(&out, IR_MIN, next, capacity));
    ir_jump(&out, rest);

    out = ir_build_before(body, load);
    ir_replace(load, ir_get(&out, loaded, load->type));
    return panel;
}

/* The body gets the parameter `is_filled`. */
static panels add_panels(struct ir_program *program, struct ir_function *body, ir_values loads,
                         uint32_t lanes)
{
    struct ir_value *is_filled = ir_add_parameter(body, IR_BOOL, "is_filled");
    panels all = {0};
    for (uint32_t i = 0; i < loads.count && loads.count <= MOST_PANELS; i++) {
        struct ir_memory *panel =
            add_panel(program, body, loads.items[i], is_filled, lanes, PANEL_BYTES / loads.count);
        VEC_PUSH(body->arena, all, panel);
    }
    ir_promote_variables(body);
    simplify_function(body);
    return all;
}

/* ---- The column ---- */

static struct ir_builder begin_column(const struct ir_function *body)
{
    static const char *const names[] = {"id_x", "id_y", "id_z", "height"};
    struct ir_function *column = ir_new_function(body->arena, body->name);
    column->owner = body->owner;
    column->position = body->position;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ir_add_parameter(column, IR_INT, names[i]);
    return ir_build_block(column);
}

/* A loop that runs so many rows at a time, from `first` on for as long as there are that many.
 * Gives the first row that is left. */
static struct ir_value *run_rows(struct ir_program *program, struct ir_builder *out,
                                 struct ir_function *body, struct ir_value *first, uint32_t rows)
{
    struct ir_function *column = out->function;
    struct ir_value *const *parameters = column->parameters.items;
    struct ir_value *id_x =
        ir_exact(out, IR_ADD, parameters[ID_X], ir_emit(out, IR_LANE, IR_INT, NULL, NULL));
    struct ir_value *limit = ir_exact(out, IR_SUB, parameters[HEIGHT], ir_int(out, rows - 1));
    struct ir_loop loop = ir_begin_strided_loop(out, first, limit, ir_int(out, rows));
    ir_name_loop(loop, "y");
    struct item_block block = {.counts = {1, rows, 1}};
    VEC_PUSH(column->arena, block.arguments, ir_binary(out, IR_GT, loop.counter, ir_int(out, 0)));
    struct ir_value *id_y = ir_exact(out, IR_ADD, parameters[ID_Y], loop.counter);
    for (uint32_t row = 0; row < rows; row++) {
        struct item item = {{id_x, ir_exact(out, IR_ADD, id_y, ir_int(out, row)), parameters[ID_Z]},
                            {0, row, 0}};
        VEC_PUSH(column->arena, block.items, item);
    }
    struct ir_builder after = ir_build_block(column);
    jam_items(program, out, body, &block, (struct jam_ends){.done = after.block});
    *out = after;
    ir_end_loop(out, loop);
    return loop.counter;
}

static struct ir_function *end_column(struct ir_builder *out)
{
    ir_end(out, IR_RETURN);
    ir_promote_variables(out->function);
    simplify_function(out->function);
    return out->function;
}

static struct ir_function *run_in_step(struct ir_program *program, struct ir_function *body,
                                       ir_values shared, uint32_t lanes)
{
    panels all = add_panels(program, body, shared, lanes);
    /* Rows that run in step find the same values in a panel, as in memory that nothing writes. */
    VEC_EACH (panel, all)
        panel->written = false;
    struct ir_builder out = begin_column(body);
    run_rows(program, &out, body, run_rows(program, &out, body, ir_int(&out, 0), ROWS_IN_STEP), 1);
    VEC_EACH (panel, all)
        panel->written = true;
    return end_column(&out);
}

struct ir_function *columns_create(struct ir_program *program, struct ir_function *body,
                                   const struct variant_options *options, struct lane_form *form)
{
    if (!uses_row(body))
        return NULL;
    ir_values shared = find_shared_loads(body);
    form->obstacle = shared.count > 0 ? obstacle_to_steps(body) : NULL;
    if (shared.count > 0 && !form->obstacle) {
        form->runs_columns = true;
        form->rows_in_step = ROWS_IN_STEP;
        return run_in_step(program, body, shared, options->lanes);
    }
    if (can_throw(body))
        return NULL;
    struct ir_builder out = begin_column(body);
    run_rows(program, &out, body, ir_int(&out, 0), 1);
    struct ir_function *column = end_column(&out);
    form->runs_columns = rows_in_outermost_loop(column, options);
    return form->runs_columns ? column : NULL;
}
