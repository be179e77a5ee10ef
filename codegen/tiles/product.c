/* A loop of a range of two dimensions, some of whose loads are the same along each. The group
 * fetches those for several iterations into local memory, once for all its rows and columns. Each
 * thread then runs a block of work-items in step, so that it reads each value once for a whole row
 * or column:
 *
 *     for each `depth` iterations:
 *         group:  as[k][y] = a[y * n + k];  bs[k][x] = b[k * n + x]
 *         thread: sum[y][x] += as[k][y] * bs[k][x]       for k in order, and its x and y
 *     run each work-item, with its sum and without the loop
 *
 * The loop has no effect, so it can run before the rest of the body. Work-items beyond the range
 * repeat the last one. The next fetch is under way during the arithmetic, into a second buffer. */
#include "codegen/passes/items.h"
#include "codegen/passes/simplify.h"
#include "codegen/tiles/ahead.h"
#include "codegen/tiles/factors.h"
#include "codegen/tiles/forms.h"

enum {
    RUN = 4,     /* a thread has runs of so many neighbours, which it can read at once */
    PADDING = 4, /* keeps runs aligned, and spreads a column over the banks */
    MOST_STAGED_BYTES = 32 * 1024,
    MOST_ACCUMULATORS = 128, /* in 32-bit registers */
    LARGEST_UNROLLED = 8192, /* in instructions */
};

struct staged {
    struct factor factor;
    const struct ir_memory *array;
    uint32_t fetched; /* the first variable, of one for each element that a thread fetches */
};

struct product {
    struct group *group;
    struct factors found;
    VEC(struct staged) staged;
    uint32_t depth;
    struct ir_value *trips;
    uint32_t sums; /* the first variable, of one for each work-item and recurrence */
};

/* ---- Places ---- */

static uint32_t item_count(const struct product *product)
{
    return product->group->tile->items[0] * product->group->tile->items[1];
}

static uint32_t row_length(const struct product *product, const struct staged *staged)
{
    return tile_side(product->group->tile, staged->factor.dimension) + PADDING;
}

/* How far from the group's corner the thread's `number`th work-item along the dimension is. */
static struct ir_value *offset_of(struct product *product, uint32_t dimension,
                                  struct ir_value *number)
{
    struct group *group = product->group;
    struct ir_builder *out = &group->out;
    uint32_t run = group->tile->items[dimension] < RUN ? group->tile->items[dimension] : RUN;
    struct ir_value *within = ir_binary(out, IR_AND, number, ir_int(out, run - 1));
    struct ir_value *start = ir_exact(out, IR_SUB, number, within);
    return group_offset(group, group_offset(group, within, start, group->tile->local[dimension]),
                        group_thread(group, dimension), run);
}

/* For the work-item so far from the corner along each dimension, or the last one. */
static struct ahead ahead_at(struct product *product, struct ir_value *across,
                             struct ir_value *down)
{
    struct group *group = product->group;
    struct ir_builder *out = &group->out;
    struct ahead ahead = ahead_create(group, &product->found.loop);
    ahead.is_speculative = product->found.is_speculative;
    struct ir_value *offsets[] = {across, down};
    for (uint32_t dimension = 0; dimension < 2; dimension++) {
        struct ir_value *last =
            ir_exact(out, IR_SUB, group_range(group, dimension), ir_int(out, 1));
        struct ir_value *most = ir_exact(out, IR_SUB, last, group->corner[dimension]);
        ahead.ids[dimension] = ir_exact(out, IR_ADD, group->corner[dimension],
                                        ir_binary(out, IR_MIN, offsets[dimension], most));
    }
    ahead.ids[2] = group->corner[2];
    return ahead;
}

static struct ahead ahead_for_item(struct product *product, uint32_t item)
{
    struct ir_builder *out = &product->group->out;
    uint32_t across = product->group->tile->items[0];
    struct ir_value *x = offset_of(product, 0, ir_int(out, item % across));
    return ahead_at(product, x, offset_of(product, 1, ir_int(out, item / across)));
}

/* ---- Fetching ---- */

static uint32_t fetch_count(const struct product *product, const struct staged *staged)
{
    const struct tile *tile = product->group->tile;
    return tile_side(tile, staged->factor.dimension) * product->depth / tile_threads(tile);
}

struct element {
    struct ir_value *iteration, *offset;
};

/* Neighbouring threads fetch neighbours in memory. */
static struct element fetched_element(struct product *product, const struct staged *staged,
                                      uint32_t number)
{
    struct group *group = product->group;
    struct ir_builder *out = &group->out;
    uint32_t width = staged->factor.lies_along_loop
                         ? product->depth
                         : tile_side(group->tile, staged->factor.dimension);
    struct ir_value *thread =
        group_offset(group, group_thread(group, 0), group_thread(group, 1), group->tile->local[0]);
    struct ir_value *fast = ir_binary(out, IR_AND, thread, ir_int(out, width - 1));
    struct ir_value *slow = ir_binary(out, IR_USHR, thread, ir_int(out, __builtin_ctz(width)));
    slow = group_offset(group, slow, ir_int(out, number), tile_threads(group->tile) / width);
    return staged->factor.lies_along_loop ? (struct element){fast, slow}
                                          : (struct element){slow, fast};
}

/* Into variables. Iterations beyond the last repeat it. */
static void fetch(struct product *product, struct ir_value *first, bool is_whole)
{
    struct ir_builder *out = &product->group->out;
    struct ir_value *most =
        ir_exact(out, IR_SUB, ir_exact(out, IR_SUB, product->trips, first), ir_int(out, 1));
    VEC_EACH (staged, product->staged) {
        for (uint32_t i = 0; i < fetch_count(product, &staged); i++) {
            struct element element = fetched_element(product, &staged, i);
            struct ahead ahead = ahead_at(product, element.offset, element.offset);
            ahead.iteration = ir_exact(out, IR_ADD, first,
                                       is_whole ? element.iteration
                                                : ir_binary(out, IR_MIN, element.iteration, most));
            ir_set(out, staged.fetched + i, ahead_value(&ahead, staged.factor.value))->name =
                "fetched";
        }
    }
}

static struct ir_value *staged_place(struct product *product, const struct staged *staged,
                                     struct ir_value *buffer, struct element element)
{
    struct group *group = product->group;
    struct ir_value *row = group_offset(group, element.iteration, buffer, product->depth);
    return group_offset(group, element.offset, row, row_length(product, staged));
}

static void put_fetched(struct product *product, struct ir_value *buffer)
{
    struct group *group = product->group;
    VEC_EACH (staged, product->staged) {
        for (uint32_t i = 0; i < fetch_count(product, &staged); i++)
            ir_spill(&group->out, staged.array,
                     staged_place(product, &staged, buffer, fetched_element(product, &staged, i)),
                     ir_get(&group->out, staged.fetched + i, staged.factor.value->type));
    }
}

/* ---- Arithmetic ---- */

static uint32_t sum_of(const struct product *product, uint32_t item, uint32_t recurrence)
{
    return product->sums + item * product->found.recurrences.count + recurrence;
}

static ir_values read_staged(struct product *product, const struct staged *staged,
                             struct ir_value *buffer, struct ir_value *iteration)
{
    struct group *group = product->group;
    ir_values values = {0};
    for (uint32_t i = 0; i < group->tile->items[staged->factor.dimension]; i++) {
        struct element element = {
            iteration, offset_of(product, staged->factor.dimension, ir_int(&group->out, i))};
        VEC_PUSH(group->body->arena, values,
                 ir_reload(&group->out, staged->array,
                           staged_place(product, staged, buffer, element),
                           staged->factor.value->type));
    }
    return values;
}

/* `items` know their ids. */
static void run_iteration(struct product *product, const struct ahead *items,
                          struct ir_value *buffer, struct element at)
{
    struct group *group = product->group;
    struct ir_builder *out = &group->out;
    ir_values *read = ARENA_ARRAY(group->body->arena, ir_values, product->staged.count);
    for (uint32_t i = 0; i < product->staged.count; i++)
        read[i] = read_staged(product, &product->staged.items[i], buffer, at.offset);
    struct ir_value *iteration = ir_exact(out, IR_ADD, at.iteration, at.offset);
    for (uint32_t item = 0; item < item_count(product); item++) {
        struct ahead ahead = ahead_copy(&items[item]);
        ahead.iteration = iteration;
        const uint32_t place[] = {item % group->tile->items[0], item / group->tile->items[0]};
        for (uint32_t i = 0; i < product->staged.count; i++) {
            const struct staged *staged = &product->staged.items[i];
            ahead.values[staged->factor.value->id] = read[i].items[place[staged->factor.dimension]];
        }
        const ir_values *phis = &product->found.recurrences;
        for (uint32_t i = 0; i < phis->count; i++)
            ahead.values[phis->items[i]->id] =
                ir_get(out, sum_of(product, item, i), phis->items[i]->type);
        for (uint32_t i = 0; i < phis->count; i++)
            ir_set(out, sum_of(product, item, i),
                   ahead_value(&ahead, loop_next(&product->found.loop, phis->items[i])));
    }
}

static void run_whole_step(struct product *product, const struct ahead *items,
                           struct ir_value *buffer, struct ir_value *first)
{
    struct ir_builder *out = &product->group->out;
    /* A guard makes each sum and product dozens of instructions, too many to repeat. */
    bool is_guarded = product->group->program->workarounds & WORKAROUND_GUARD_FLOATS;
    uint32_t unrolled = is_guarded ? 1 : product->depth;
    while (unrolled > 1 &&
           unrolled * item_count(product) * product->found.loop.size > 2 * LARGEST_UNROLLED)
        unrolled /= 2;
    bool has_loop = unrolled < product->depth;
    struct ir_loop runs = {.counter = ir_int(out, 0)};
    if (has_loop)
        runs = ir_begin_strided_loop(out, runs.counter, ir_int(out, product->depth),
                                     ir_int(out, unrolled));
    for (uint32_t i = 0; i < unrolled; i++)
        run_iteration(product, items, buffer,
                      (struct element){first, ir_exact(out, IR_ADD, runs.counter, ir_int(out, i))});
    if (has_loop)
        ir_end_loop(out, runs);
}

static void run_loop(struct product *product, const struct ahead *items)
{
    struct group *group = product->group;
    struct ir_builder *out = &group->out;
    struct ir_value *zero = ir_int(out, 0);
    struct ir_value *depth = ir_int(out, product->depth);
    struct ir_value *whole =
        ir_binary(out, IR_AND, product->trips, ir_int(out, -(int64_t)product->depth));
    struct ir_block *after = group_if(group, ir_binary(out, IR_GT, whole, zero));
    fetch(product, zero, true);
    group_end_if(group, after);

    struct ir_value *shift = ir_int(out, __builtin_ctz(product->depth));
    struct ir_loop steps = ir_begin_strided_loop(out, zero, whole, depth);
    ir_name_loop(steps, "first");
    struct ir_value *buffer =
        ir_binary(out, IR_AND, ir_binary(out, IR_USHR, steps.counter, shift), ir_int(out, 1));
    put_fetched(product, buffer);
    group_wait(group);
    struct ir_value *next = ir_exact(out, IR_ADD, steps.counter, depth);
    after = group_if(group, ir_binary(out, IR_LT, next, whole));
    fetch(product, next, true);
    group_end_if(group, after);
    run_whole_step(product, items, buffer, steps.counter);
    ir_end_loop(out, steps);

    buffer = ir_binary(out, IR_AND, ir_binary(out, IR_USHR, whole, shift), ir_int(out, 1));
    after = group_if(group, ir_binary(out, IR_LT, whole, product->trips));
    fetch(product, whole, false);
    put_fetched(product, buffer);
    group_end_if(group, after);
    group_wait(group);
    struct ir_loop rest = ir_begin_loop(out, ir_exact(out, IR_SUB, product->trips, whole));
    run_iteration(product, items, buffer, (struct element){whole, rest.counter});
    ir_end_loop(out, rest);
}

/* ---- The rest of the body ---- */

/* After the ids, the body then takes the last value of each phi of the header. */
static void skip_loop(struct ir_function *body, const struct inner_loop *loop)
{
    struct ir_block *header = loop->header;
    struct ir_block *exit = header->successors.items[header->successors.items[0]->loop == header];
    uint32_t entry = ir_edge_index(loop->entry, header);
    IR_EACH_PHI (phi, header)
        phi->operands.items[entry] = ir_add_parameter(body, phi->type, phi->name);
    ir_keep_successor(body, header, exit);
}

/* The sums go through an array, so that the body is not repeated for each work-item. */
static void finish_items(struct product *product)
{
    struct group *group = product->group;
    struct ir_builder *out = &group->out;
    VEC(const struct ir_memory *) arrays = {0};
    for (uint32_t i = 0; i < product->found.recurrences.count; i++) {
        const struct ir_value *phi = product->found.recurrences.items[i];
        VEC_PUSH(group->body->arena, arrays,
                 ir_declare_private(group->program, phi->name ? phi->name : "results",
                                    ir_letter_of(ir_stored_type(phi->type)),
                                    (struct ir_extent){.constant = item_count(product)}));
        for (uint32_t item = 0; item < item_count(product); item++)
            ir_spill(out, arrays.items[i], ir_int(out, item),
                     ir_get(out, sum_of(product, item, i), phi->type));
    }
    struct ir_loop items = ir_begin_loop(out, ir_int(out, item_count(product)));
    struct ir_value *across = ir_int(out, group->tile->items[0]);
    struct ir_value *x = offset_of(product, 0, ir_exact(out, IR_REM, items.counter, across));
    struct ir_value *y = offset_of(product, 1, ir_exact(out, IR_DIV, items.counter, across));
    struct ir_value *ids[] = {group_id(group, 0, x), group_id(group, 1, y), group->corner[2]};
    struct ir_block *after = group_if(group, group_has_item(group, ids));
    struct ahead last = ahead_at(product, x, y);
    last.iteration = product->trips;
    for (uint32_t i = 0; i < arrays.count; i++) {
        const struct ir_value *phi = product->found.recurrences.items[i];
        last.values[phi->id] = ir_reload(out, arrays.items[i], items.counter, phi->type);
    }
    ir_values arguments = {0};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        VEC_PUSH(group->body->arena, arguments, ids[i]);
    IR_EACH_PHI (phi, product->found.loop.header)
        VEC_PUSH(group->body->arena, arguments, ahead_value(&last, phi));
    add_id_parameters(group->body);
    skip_loop(group->body, &product->found.loop);
    simplify_function(group->body);
    group_run_item(group, arguments);
    group_end_if(group, after);
    ir_end_loop(out, items);
}

/* ---- The whole ---- */

static size_t size_of(const struct ir_value *value)
{
    return parameter_type_size(ir_letter_of(ir_stored_type(value->type)));
}

/* Sets the depth, and gives whether the tile suits the loop. */
static bool fit_tile(struct product *product)
{
    const struct tile *tile = product->group->tile;
    size_t sums = 0;
    size_t row_bytes = 0;
    VEC_EACH (phi, product->found.recurrences)
        sums += size_of(phi) / sizeof(int32_t) * item_count(product);
    VEC_EACH (staged, product->staged)
        row_bytes += 2 * size_of(staged.factor.value) * row_length(product, &staged);
    product->depth = tile->depth;
    while (product->depth * row_bytes > MOST_STAGED_BYTES)
        product->depth /= 2;
    bool fits = sums <= MOST_ACCUMULATORS &&
                item_count(product) * product->found.loop.size <= LARGEST_UNROLLED;
    VEC_EACH (staged, product->staged)
        fits &= fetch_count(product, &staged) > 0;
    return fits;
}

const char *make_product(struct group *group)
{
    struct product product = {.group = group};
    if (!find_factors(group->body, &product.found))
        return "a check is left in the loop";
    VEC_EACH (factor, product.found.all)
        VEC_PUSH(group->body->arena, product.staged, (struct staged){.factor = factor});
    while (!fit_tile(&product)) {
        const struct tile *tile = group->tile;
        if (tile == tile_numbered(TILE_PRODUCT, PRODUCT_SMALL))
            return "the loop loads or accumulates too many values";
        bool is_medium = tile == tile_numbered(TILE_PRODUCT, PRODUCT_MEDIUM);
        group->tile = tile_numbered(TILE_PRODUCT, is_medium ? PRODUCT_SMALL : PRODUCT_MEDIUM);
    }

    group_begin(group);
    struct ir_builder *out = &group->out;
    for (uint32_t i = 0; i < product.staged.count; i++) {
        struct staged *staged = &product.staged.items[i];
        staged->array = group_array(group, staged->factor.dimension ? "rows" : "columns",
                                    staged->factor.value->type,
                                    (uint64_t)2 * product.depth * row_length(&product, staged));
        staged->fetched = out->function->variable_count;
        out->function->variable_count += fetch_count(&product, staged);
    }
    product.sums = out->function->variable_count;
    out->function->variable_count += item_count(&product) * product.found.recurrences.count;
    struct ahead *items = ARENA_ARRAY(group->body->arena, struct ahead, item_count(&product));
    for (uint32_t item = 0; item < item_count(&product); item++) {
        items[item] = ahead_for_item(&product, item);
        for (uint32_t i = 0; i < product.found.recurrences.count; i++) {
            const struct ir_value *phi = product.found.recurrences.items[i];
            ir_set(out, sum_of(&product, item, i),
                   ahead_value(&items[item], loop_first(&product.found.loop, phi)))
                ->name = phi->name;
        }
    }
    struct ahead any = ahead_copy(&items[0]);
    product.trips = ahead_trips(&any, INT32_MAX);
    run_loop(&product, items);
    finish_items(&product);
    ir_end(out, IR_RETURN);
    return NULL;
}
