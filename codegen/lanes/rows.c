/* An access whose index is scattered over the lanes, but grows by one with each trip of a loop,
 * would be a gather or a scatter. Instead, a stretch of each lane's row is moved with vector
 * accesses, and turned on the way, into a tile in which the lanes lie side by side:
 *
 *     for (k = 0; k < n; k++)            for (k = 0; k < n; k++) {
 *         sum += a[row * n + k];   =>        if (k % COLUMNS == 0)
 *                                                read_rows(tile, a, row * n + k, columns left);
 *                                            sum += tile[k % COLUMNS][lane];
 *                                        }
 *
 * Each lane does its own arithmetic in its own order, and the lanes' chains of additions overlap.
 *
 * Loads come early and stores late. That is safe for a row that is *certain*: the loop makes all
 * its trips, and the access is in each of them. Any other row must be of an array that nothing
 * writes. Its tile is filled when a load finds it used up, and no further than the buffer goes. */
#include "codegen/lanes/rows.h"

#include "codegen/ir/build.h"
#include "codegen/ir/trips.h"
#include "codegen/ir/variables.h"
#include "codegen/lanes/patterns.h"
#include "codegen/lanes/trips.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

/* Rows are turned four at a time. The tiles of a loop should stay in the first cache. */
enum { COLUMNS = 64, FEWEST_LANES = 4, FEWEST_TRIPS = 16, MOST_IN_A_LOOP = 6, MOST_IN_ALL = 16 };

/* The accesses that one tile serves, in order. They have one memory and one index. */
struct row {
    ir_values accesses;
    bool is_certain;
};

enum loop_ends { ENDS_BY_COUNT, ENDS_BY_THROWING_TOO, ENDS_EARLY };

struct row_loop {
    struct ir_block *header;
    struct ir_counted_loop counted;
    enum loop_ends ends;
    VEC(struct row) rows;
    const char *obstacle;
};

struct row_loops {
    VEC(struct row_loop) all;
    const char *obstacle; /* to a row that has no tile */
};

/* ---- Finding rows ---- */

static enum loop_ends ends_of(const struct ir_function *function, const struct turns *turns,
                              const struct ir_block *header)
{
    enum loop_ends ends = ENDS_BY_COUNT;
    VEC_EACH (block, function->blocks) {
        VEC_EACH (successor, block->successors) {
            if (block == header || !ir_in_loop(block, header) || ir_in_loop(successor, header))
                continue;
            if (!turns->of[successor->id].is_doomed)
                return ENDS_EARLY;
            ends = ENDS_BY_THROWING_TOO;
        }
    }
    return ends;
}

static bool is_in_each_trip(const struct ir_value *access, const struct ir_block *header)
{
    bool holds = access->block != header && access->block->loop == header;
    VEC_EACH (predecessor, header->predecessors)
        holds &= !ir_in_loop(predecessor, header) || ir_dominates(access->block, predecessor);
    return holds;
}

static bool can_have_tile(const struct ir_value *access)
{
    const struct ir_memory *memory = access->memory;
    if (memory->declared || memory->space == SPACE_LOCAL || memory->is_volatile ||
        memory->is_signal || memory->is_ordered || memory->publishes ||
        memory->argument.kind != ARGUMENT_PARAMETER || ir_operand(access, 0)->type != IR_INT)
        return false;
    return access->op == IR_LOAD || access->op == IR_STORE;
}

/* Otherwise lanes would be at different columns of the tile. */
static bool lanes_agree_on(const struct turns *turns, const struct ir_value *access,
                           const struct ir_block *header)
{
    bool agree = access->block != header;
    for (const struct ir_block *above = access->block->dominator; agree && above != header;
         above = above->dominator)
        agree = !turns_splits(turns, above);
    return agree;
}

/* The certain row that begins with this access, or an empty one. If the loop writes the memory, the
 * row must have all its accesses to that, or they would miss each other's values. */
static struct row row_from(const struct ir_function *function, const struct ir_block *header,
                           const struct ir_value *first)
{
    struct row row = {.is_certain = true};
    bool writes = false;
    bool has_others = false;
    IR_EACH_IN_FUNCTION (value, function) {
        if (!ir_uses_memory(value) || value->memory != first->memory ||
            !ir_in_loop(value->block, header))
            continue;
        writes |= ir_has_trait(value, IR_WRITES);
        if (can_have_tile(value) && is_in_each_trip(value, header) &&
            ir_operand(value, 0) == ir_operand(first, 0))
            VEC_PUSH(function->arena, row.accesses, value);
        else
            has_others = true;
    }
    bool is_new = row.accesses.count > 0 && row.accesses.items[0] == first;
    return is_new && !(writes && has_others) ? row : (struct row){0};
}

static const char *obstacle_in(struct row_loop *loop, const struct trip_step *steps)
{
    if (!ir_match_counted_loop(loop->header, &loop->counted) || loop->counted.step != 1)
        return "it does not count up by one to a limit";
    if (!trip_step_is(steps[loop->counted.limit->id], 0))
        return "its limit may change while it runs";
    /* Most of a tile might be read in vain. */
    return loop->ends == ENDS_EARLY ? "it may end early" : NULL;
}

static void find_rows(const struct ir_function *function, const struct patterns *patterns,
                      struct row_loop *loop)
{
    const struct trip_step *steps = trips_find_steps(function, loop->header);
    IR_EACH_IN_FUNCTION (value, function) {
        if ((value->op != IR_LOAD && value->op != IR_STORE) || value->block->loop != loop->header)
            continue;
        const struct ir_value *index = ir_operand(value, 0);
        if (patterns->of[index->id] != PATTERN_SCATTERED || !trip_step_is(steps[index->id], 1))
            continue;
        if ((loop->obstacle = obstacle_in(loop, steps)))
            return;
        struct row row = {0};
        bool is_in_each = is_in_each_trip(value, loop->header);
        if (loop->ends == ENDS_BY_COUNT && is_in_each)
            row = row_from(function, loop->header, value);
        else if (!value->memory->written && can_have_tile(value) &&
                 (is_in_each || lanes_agree_on(&patterns->turns, value, loop->header)))
            VEC_PUSH(function->arena, row.accesses, value);
        if (row.accesses.count > 0 && loop->rows.count < MOST_IN_A_LOOP)
            VEC_PUSH(function->arena, loop->rows, row);
        if (loop->rows.count == 0)
            loop->obstacle = loop->ends == ENDS_BY_THROWING_TOO
                                 ? "a check or a side exit is left in it"
                             : is_in_each ? "it writes an array that it also uses at other indices"
                                          : "it uses a row only under a condition";
    }
}

static struct row_loops find_loops(const struct ir_function *function,
                                   const struct patterns *patterns,
                                   const struct variant_options *options)
{
    struct row_loops loops = {0};
    uint32_t tiles = 0;
    VEC_EACH (block, function->blocks) {
        if (options->lanes < FEWEST_LANES || block->loop != block ||
            ir_most_trips(block) < FEWEST_TRIPS)
            continue;
        struct row_loop loop = {block, .ends = ends_of(function, &patterns->turns, block)};
        find_rows(function, patterns, &loop);
        tiles += loop.rows.count;
        if (loop.rows.count > 0 && tiles <= MOST_IN_ALL)
            VEC_PUSH(function->arena, loops.all, loop);
        loops.obstacle = loops.obstacle ? loops.obstacle : loop.obstacle;
    }
    return loops;
}

bool rows_in_outermost_loop(struct ir_function *function, const struct variant_options *options)
{
    const struct patterns patterns = find_patterns(function);
    struct row_loops loops = find_loops(function, &patterns, options);
    bool found = false;
    VEC_EACH (loop, loops.all)
        found |= !loop.header->outer_loop;
    simplify_function(function);
    return found;
}

/* ---- Tiles ---- */

struct tiling {
    struct ir_program *program;
    struct ir_function *function;
    uint32_t lanes;
    struct trip trip;
    struct ir_value *entry; /* the jump into the loop */
};

/* Puts the move before the instruction, under the condition. */
static void move_rows_if(struct ir_function *function, struct ir_value *before,
                         struct ir_value *condition, struct ir_value *move)
{
    struct ir_builder out = {.function = function, .block = before->block};
    struct ir_block *rest = ir_split_block(function, before);
    struct ir_builder moving = ir_build_block(function);
    ir_branch(&out, condition, moving.block, rest);
    ir_insert(moving.block, NULL, move);
    ir_jump(&moving, rest);
}

static struct ir_value *new_move(struct ir_builder *out, enum ir_op op,
                                 const struct ir_memory *tile, struct ir_value *first,
                                 struct ir_value *last_column)
{
    struct ir_value *move = ir_new_value(out->function, op, IR_VOID);
    move->memory = tile;
    move->position = out->position;
    ir_add_operand(out, move, first);
    ir_add_operand(out, move, ir_binary(out, IR_ADD, last_column, ir_int(out, 1)));
    return move;
}

static struct ir_memory *new_tile(const struct tiling *tiling, const struct ir_memory *array)
{
    struct ir_memory *tile = ir_declare_private(
        tiling->program, text_format(tiling->program->arena, "%s_tile", array->name),
        array->element, (struct ir_extent){.constant = (uint64_t)COLUMNS * tiling->lanes});
    tile->rows_of = array;
    return tile;
}

static struct ir_value *place_of(const struct tiling *tiling, struct ir_builder *out,
                                 struct ir_value *column)
{
    column->name = "column";
    return ir_exact(out, IR_ADD, ir_exact(out, IR_MUL, column, ir_int(out, tiling->lanes)),
                    ir_emit(out, IR_LANE, IR_INT, NULL, NULL));
}

/* The load's own index is in the buffer, so only the end of the stretch needs a limit. */
static void load_on_demand(const struct tiling *tiling, struct ir_value *load)
{
    struct ir_function *function = tiling->function;
    struct ir_value *index = ir_operand(load, 0);
    struct ir_value *end = ir_input_value(function, ir_buffer_end(tiling->program, load->memory));
    struct ir_memory *tile = new_tile(tiling, load->memory);
    uint32_t filled_at = ir_new_variable(function);
    struct ir_builder out = ir_build_before(function, tiling->entry);
    ir_set(&out, filled_at, ir_int(&out, -COLUMNS))->name = "filled_at";

    out = ir_build_before(function, load);
    struct ir_value *number = tiling->trip.number;
    struct ir_value *columns = ir_int(&out, COLUMNS);
    struct ir_value *to_come = tiling->trip.to_come;
    struct ir_value *last =
        ir_binary(&out, IR_MIN,
                  ir_select(&out, ir_binary(&out, IR_BELOW, to_come, columns), to_come,
                            ir_int(&out, COLUMNS - 1)),
                  ir_binary(&out, IR_SUB, ir_binary(&out, IR_SUB, end, ir_int(&out, 1)), index));
    struct ir_value *move = new_move(&out, IR_READ_ROWS, tile, index, last);
    struct ir_value *column = ir_binary(&out, IR_SUB, number, ir_get(&out, filled_at, IR_INT));
    move_rows_if(function, load, ir_unary(&out, IR_NOT, ir_binary(&out, IR_BELOW, column, columns)),
                 move);
    out = ir_build_before(function, move);
    ir_set(&out, filled_at, number);

    out = ir_build_before(function, load);
    column = ir_binary(&out, IR_SUB, number, ir_get(&out, filled_at, IR_INT));
    load->memory = tile;
    load->operands.items[0] = place_of(tiling, &out, column);
}

static void use_tile(const struct tiling *tiling, struct row row)
{
    struct ir_function *function = tiling->function;
    struct ir_value *first = row.accesses.items[0];
    struct ir_value *index = ir_operand(first, 0);
    struct ir_memory *tile = new_tile(tiling, first->memory);
    struct ir_builder out = ir_build_before(function, first);
    struct ir_value *last_column = ir_int(&out, COLUMNS - 1);
    struct ir_value *column = ir_binary(&out, IR_AND, tiling->trip.number, last_column);
    struct ir_value *place = place_of(tiling, &out, column);
    if (first->op == IR_LOAD) {
        struct ir_value *last = ir_binary(&out, IR_MIN, tiling->trip.to_come, last_column);
        struct ir_value *move = new_move(&out, IR_READ_ROWS, tile, index, last);
        move_rows_if(function, first, ir_binary(&out, IR_EQ, column, ir_int(&out, 0)), move);
    }
    struct ir_value *last_store = NULL;
    VEC_EACH (access, row.accesses) {
        access->memory = tile;
        access->operands.items[0] = place;
        last_store = access->op == IR_STORE ? access : last_store;
    }
    if (last_store) {
        struct ir_value *next = last_store->next;
        out = ir_build_before(function, next);
        struct ir_value *is_full = ir_binary(&out, IR_EQ, column, last_column);
        struct ir_value *ends = ir_binary(&out, IR_EQ, tiling->trip.to_come, ir_int(&out, 0));
        struct ir_value *move =
            new_move(&out, IR_WRITE_ROWS, tile, ir_binary(&out, IR_SUB, index, column), column);
        move_rows_if(function, next, ir_binary(&out, IR_OR, is_full, ends), move);
    }
}

void rows_use_tiles(struct ir_program *program, struct ir_function *function,
                    const struct variant_options *options, struct lane_form *form)
{
    const struct patterns patterns = find_patterns(function);
    struct row_loops loops = find_loops(function, &patterns, options);
    /* Counting needs the flow, which tiles change. */
    struct tiling *tilings = ARENA_ARRAY(function->arena, struct tiling, loops.all.count);
    for (uint32_t i = 0; i < loops.all.count; i++) {
        const struct row_loop *loop = &loops.all.items[i];
        bool is_short = false; /* a certain row lies in one array */
        VEC_EACH (row, loop->rows)
            is_short |= row.is_certain;
        tilings[i] = (struct tiling){
            program, function, options->lanes,
            trips_count(function, loop->header, &loop->counted, is_short ? patterns.strides : NULL),
            ir_sole_entry(loop->header)->last};
    }
    for (uint32_t i = 0; i < loops.all.count; i++) {
        VEC_EACH (row, loops.all.items[i].rows) {
            if (row.is_certain)
                use_tile(&tilings[i], row);
            else
                load_on_demand(&tilings[i], row.accesses.items[0]);
        }
    }
    ir_promote_variables(function);
    simplify_function(function);
    form->tiles_rows = loops.all.count > 0;
    form->obstacle = form->obstacle ? form->obstacle : loops.obstacle;
}
