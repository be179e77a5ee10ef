/* The layout for loops of very different lengths. Every thread owns a work-item, the group lays
 * their iterations end to end, and a step has the next `threads * depth` of those:
 *
 *     starts = the prefix sums of the work-items' trips
 *     do {
 *         group: tile[p] = values[k] * x[columns[k]]       for the item and the k at `first + p`
 *         owner: sum += tile[p]                            for its own p, in order
 *     } while (first < the total);
 */
#include "codegen/tiles/sharing.h"

/* Prefix sums are found within runs of so many threads, and then across the runs. */
enum { RUN = 16 };

struct layout {
    struct sharing *sharing;
    const struct ir_memory *starts;
    struct ir_value *start, *total;
};

/* The sum of those of so many elements from `first` on that lie before `end`. */
static struct ir_value *sum_before(struct group *group, const struct ir_memory *array,
                                   struct ir_value *first, uint32_t count, struct ir_value *end)
{
    struct ir_builder *out = &group->out;
    struct ir_value *sum = ir_int(out, 0);
    for (uint32_t i = 0; i < count; i++) {
        struct ir_value *index = ir_exact(out, IR_ADD, first, ir_int(out, i));
        struct ir_value *term = ir_load(out, array, index);
        sum = ir_exact(out, IR_ADD, sum,
                       ir_select(out, ir_binary(out, IR_LT, index, end), term, ir_int(out, 0)));
    }
    return sum;
}

static struct layout lay_out(struct sharing *sharing)
{
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    struct ir_value *thread = sharing->teams->owner;
    uint32_t runs = group->tile->local[0] / RUN;
    struct ir_value *own = ir_get(out, sharing->owned_trips, IR_INT);
    const struct ir_memory *trips = teams_post(sharing->teams, "trips", own);
    const struct ir_memory *totals = group_array(group, "run_totals", IR_INT, runs);
    group_wait(group);

    struct ir_value *run = ir_exact(out, IR_DIV, thread, ir_int(out, RUN));
    struct ir_value *first = ir_exact(out, IR_MUL, run, ir_int(out, RUN));
    struct ir_value *within = sum_before(group, trips, first, RUN, thread);
    struct ir_block *after = group_if(
        group, ir_binary(out, IR_EQ, thread, ir_exact(out, IR_ADD, first, ir_int(out, RUN - 1))));
    ir_store(out, totals, run, ir_exact(out, IR_ADD, within, own));
    group_end_if(group, after);
    group_wait(group);

    struct layout layout = {.sharing = sharing};
    layout.start =
        ir_exact(out, IR_ADD, within, sum_before(group, totals, ir_int(out, 0), runs, run));
    layout.total = sum_before(group, totals, ir_int(out, 0), runs, ir_int(out, runs));
    layout.starts = teams_post(sharing->teams, "starts", layout.start);
    group_wait(group);
    return layout;
}

/* The last work-item that starts no later than the position. Any others that start there are empty.
 */
static struct ir_value *find_item(const struct layout *layout, struct ir_value *position)
{
    struct ir_builder *out = layout->sharing->out;
    struct ir_value *item = ir_int(out, 0);
    for (uint32_t half = layout->sharing->group->tile->local[0] / 2; half > 0; half /= 2) {
        struct ir_value *later = ir_exact(out, IR_ADD, item, ir_int(out, half));
        struct ir_value *start = ir_load(out, layout->starts, later);
        item = ir_select(out, ir_binary(out, IR_LE, start, position), later, item);
    }
    return item;
}

static slots list_slots(const struct layout *layout, struct ir_value *first)
{
    struct sharing *sharing = layout->sharing;
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    slots all = {0};
    for (uint32_t i = 0; i < sharing->teams->depth; i++) {
        struct ir_value *place =
            group_offset(group, sharing->teams->owner, ir_int(out, i), group->tile->local[0]);
        struct ir_value *position = ir_exact(out, IR_ADD, first, place);
        struct ir_value *item = find_item(layout, position);
        struct slot slot = {sharing_ahead_for(sharing, item), item, place};
        slot.ahead.iteration = ir_exact(out, IR_SUB, position, ir_load(out, layout->starts, item));
        slot.ahead.mask = ir_binary(out, IR_LT, position, layout->total);
        VEC_PUSH(group->body->arena, all, slot);
    }
    return all;
}

static void replay_step(const struct layout *layout, struct ir_value *first, struct ir_value *end)
{
    struct sharing *sharing = layout->sharing;
    struct ir_builder *out = sharing->out;
    struct ir_value *from = ir_binary(out, IR_MAX, first, layout->start);
    struct ir_value *iteration = ir_exact(out, IR_SUB, from, layout->start);
    struct ir_value *has_any =
        ir_binary(out, IR_AND, ir_binary(out, IR_LT, from, end),
                  ir_binary(out, IR_LT, iteration, ir_get(out, sharing->owned_trips, IR_INT)));
    struct ir_block *after = group_if(sharing->group, has_any);
    replay_iterations(sharing, iteration, ir_exact(out, IR_SUB, end, from),
                      ir_exact(out, IR_SUB, from, first));
    group_end_if(sharing->group, after);
}

void share_end_to_end(struct sharing *sharing)
{
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    struct layout layout = lay_out(sharing);
    uint32_t variable = ir_new_variable(out->function);
    ir_set(out, variable, ir_int(out, 0));
    struct ir_block *step = ir_new_block(out->function);
    group_end_if(group, step);

    struct ir_value *first = ir_get(out, variable, IR_INT);
    struct ir_value *end = ir_exact(out, IR_ADD, first, ir_int(out, sharing->teams->tile_length));
    slots all = list_slots(&layout, first);
    sharing_compute(sharing, all);
    group_wait(group);
    replay_step(&layout, first, end);
    group_wait(group);
    sharing_store_staged(sharing, all);
    ir_set(out, variable, end)->name = "first";
    ir_branch_away(out, ir_binary(out, IR_LT, end, layout.total), step);
    group_wait(group);
}
