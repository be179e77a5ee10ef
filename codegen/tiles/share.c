/* The parts of sharing a loop that do not depend on the layout. */
#include "codegen/tiles/sharing.h"

const struct ir_memory *teams_post(struct teams *teams, const char *name, struct ir_value *value)
{
    struct group *group = teams->group;
    const struct ir_memory *array = group_array(group, name, value->type, group->tile->local[0]);
    ir_spill(&group->out, array, teams->owner, value);
    return array;
}

/* ---- Tiles ---- */

static ir_values list_tiled(struct arena *arena, const struct split *split)
{
    ir_values tiled = {0};
    VEC_EACH (value, split->handed_over)
        VEC_PUSH(arena, tiled, value);
    VEC_EACH (store, split->stores) {
        if (split->roles[store->id] == ROLE_STAGED)
            VEC_PUSH(arena, tiled, store);
    }
    return tiled;
}

static enum ir_type tiled_type(const struct ir_value *value)
{
    return ir_stored_type(value->op == IR_STORE ? ir_operand(value, 1)->type : value->type);
}

uint32_t share_tile_words(const struct ir_function *body, const struct split *split)
{
    uint32_t words = 0;
    ir_values tiled = list_tiled(body->arena, split);
    VEC_EACH (value, tiled)
        words += parameter_type_size(ir_letter_of(tiled_type(value))) / sizeof(int32_t);
    return words;
}

static void assign_tiles(struct sharing *sharing)
{
    struct teams *teams = sharing->teams;
    struct arena *arena = sharing->group->body->arena;
    ir_values tiled = list_tiled(arena, sharing->split);
    bool *is_taken = ARENA_ARRAY(arena, bool, teams->tiles.count + tiled.count);
    VEC_EACH (value, tiled) {
        enum ir_type type = tiled_type(value);
        uint32_t i = 0;
        while (i < teams->tiles.count &&
               (is_taken[i] || ir_type_of(teams->tiles.items[i]->element) != type))
            i++;
        if (i == teams->tiles.count)
            VEC_PUSH(arena, teams->tiles,
                     group_array(sharing->group, "tile", type, teams->tile_length));
        is_taken[i] = true;
        sharing->tiles[value->id] = teams->tiles.items[i];
    }
}

/* ---- A step ---- */

struct ahead sharing_ahead_for(struct sharing *sharing, struct ir_value *item)
{
    struct group *group = sharing->group;
    struct ahead ahead = ahead_create(group, &sharing->split->loop);
    ahead.is_speculative = sharing->split->loop.has_other_exits;
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        ahead.ids[dimension] = dimension == 0 ? group_id(group, 0, item) : group->corner[dimension];
    VEC_EACH (value, sharing->split->invariants)
        ahead.values[value->id] =
            ir_reload(&group->out, sharing->posted[value->id], item, value->type);
    return ahead;
}

static void reduce(struct sharing *sharing, struct ahead *slot)
{
    struct ir_builder *out = sharing->out;
    const struct split *split = sharing->split;
    for (uint32_t i = 0; i < split->reductions.count; i++) {
        const struct ir_value *phi = split->reductions.items[i].phi;
        struct ir_value *partial = ir_get(out, sharing->partials + i, phi->type);
        slot->values[phi->id] = partial;
        struct ir_value *next = ahead_value(slot, loop_next(&split->loop, phi));
        ir_set(out, sharing->partials + i, ir_select(out, slot->mask, next, partial));
    }
}

static void store_in_turn(struct sharing *sharing, slots all, enum role role)
{
    struct group *group = sharing->group;
    VEC_EACH (store, sharing->split->stores) {
        for (uint32_t i = 0; sharing->split->roles[store->id] == role && i < all.count; i++) {
            struct ahead *ahead = &all.items[i].ahead;
            struct ir_value *index = ahead_value(ahead, ir_operand(store, 0));
            struct ir_value *value =
                role == ROLE_SHARED
                    ? ahead_value(ahead, ir_operand(store, 1))
                    : ir_load(sharing->out, sharing->tiles[store->id], all.items[i].place);
            struct ir_block *after = group_if(group, ahead_reaches(ahead, store->block));
            ir_store(sharing->out, store->memory, index, value);
            group_end_if(group, after);
        }
    }
}

static struct ir_value *leaves_loop(struct ahead *ahead)
{
    struct ir_builder *out = &ahead->group->out;
    const struct inner_loop *loop = ahead->loop;
    struct ir_value *leaves = ir_zero(out, IR_BOOL);
    VEC_EACH (block, loop->blocks) {
        VEC_EACH (successor, block->successors) {
            if (block != loop->header && successor->loop != loop->header)
                leaves = ir_binary(out, IR_OR, leaves, ahead_takes(ahead, block, successor));
        }
    }
    return leaves;
}

/* A name keeps a value's statement here, and so all the loads before all the stores. */
static void compute_early(struct ahead *ahead, const struct ir_value *value)
{
    struct ir_value *copy = ahead_value(ahead, value);
    if (copy->block && !copy->name)
        copy->name = "term";
}

/* A driver moves no load past a call or a branch, such as those in a division or in `exp`. So a
 * thread would wait for memory once for each of its iterations, if the loads did not come first. */
static void load_early(const struct split *split, slots all)
{
    VEC_EACH (block, split->loop.blocks) {
        IR_EACH (value, block) {
            bool is_shared = value->op == IR_LOAD && split->roles[value->id] == ROLE_SHARED;
            for (uint32_t i = 0; is_shared && i < all.count; i++)
                compute_early(&all.items[i].ahead, value);
        }
    }
}

/* One test for all, since it nearly always fails. */
static void mark_leavers(struct sharing *sharing, slots all, ir_values leaves)
{
    struct ir_builder *out = sharing->out;
    struct ir_value *any = ir_zero(out, IR_BOOL);
    VEC_EACH (one, leaves)
        any = ir_binary(out, IR_OR, any, one);
    struct ir_block *after_all = group_if(sharing->group, any);
    for (uint32_t i = 0; i < leaves.count; i++) {
        struct ir_block *after = group_if(sharing->group, leaves.items[i]);
        ir_store(out, sharing->leaves, all.items[i].item, ir_int(out, 1));
        group_end_if(sharing->group, after);
    }
    group_end_if(sharing->group, after_all);
}

void sharing_compute(struct sharing *sharing, slots all)
{
    const struct split *split = sharing->split;
    ir_values leaves = {0};
    load_early(split, all);
    VEC_EACH (slot, all) {
        VEC_EACH (value, split->handed_over)
            compute_early(&slot.ahead, value);
        VEC_EACH (store, split->stores) {
            ahead_reaches(&slot.ahead, store->block);
            if (split->roles[store->id] == ROLE_SHARED)
                compute_early(&slot.ahead, ir_operand(store, 1));
        }
        reduce(sharing, &slot.ahead);
        if (sharing->leaves)
            VEC_PUSH(sharing->group->body->arena, leaves, leaves_loop(&slot.ahead));
    }
    VEC_EACH (slot, all) {
        VEC_EACH (value, split->handed_over)
            ir_spill(sharing->out, sharing->tiles[value->id], slot.place,
                     slot.ahead.values[value->id]);
    }
    store_in_turn(sharing, all, ROLE_SHARED);
    if (sharing->leaves)
        mark_leavers(sharing, all, leaves);
}

bool sharing_has_staged_stores(const struct sharing *sharing)
{
    bool has_any = false;
    VEC_EACH (store, sharing->split->stores)
        has_any |= sharing->split->roles[store->id] == ROLE_STAGED;
    return has_any;
}

void sharing_store_staged(struct sharing *sharing, slots all)
{
    store_in_turn(sharing, all, ROLE_STAGED);
}

/* ---- Before and after the loop ---- */

/* Any iterations beyond these are left to the owner. End to end, the group's must fit an int. */
static void count_trips(struct sharing *sharing)
{
    enum { MOST_TRIPS = 1 << 30 };
    const struct tile *tile = sharing->group->tile;
    struct ir_builder *out = sharing->out;
    sharing->owned_trips = ir_new_variable(out->function);
    ir_set(out, sharing->owned_trips, ir_int(out, 0))->name = "trips";
    struct ir_block *after = group_if(sharing->group, sharing->is_waiting);
    struct ahead first = ahead_copy(&sharing->owner);
    ir_set(out, sharing->owned_trips,
           ahead_trips(&first, tile->team > 1 ? MOST_TRIPS : MOST_TRIPS / (int32_t)tile->local[0]));
    group_end_if(sharing->group, after);
}

static void post_invariants(struct sharing *sharing)
{
    struct teams *teams = sharing->teams;
    struct ir_block *after = group_if(sharing->group, teams->is_owner);
    VEC_EACH (value, sharing->split->invariants)
        sharing->posted[value->id] = teams_post(teams, value->name ? value->name : "posted",
                                                sharing->owner.values[value->id]);
    if (sharing->split->loop.has_other_exits)
        sharing->leaves = teams_post(teams, "leaves", ir_int(sharing->out, 0));
    group_end_if(sharing->group, after);
}

static void advance_inductions(struct sharing *sharing)
{
    struct ir_block *after = group_if(sharing->group, sharing->is_waiting);
    struct ahead last = ahead_copy(&sharing->owner);
    last.iteration = ir_get(sharing->out, sharing->owned_trips, IR_INT);
    IR_EACH_PHI (phi, sharing->split->loop.header) {
        if (induction_update(phi))
            ir_set(sharing->out, sharing->teams->first_incoming + phi->id, ahead_value(&last, phi));
    }
    group_end_if(sharing->group, after);
}

void share_loop(struct teams *teams, const struct split *split, struct ir_value *is_waiting)
{
    struct group *group = teams->group;
    struct arena *arena = group->body->arena;
    struct sharing sharing = {
        .teams = teams,
        .split = split,
        .group = group,
        .out = &group->out,
        .tiles = ARENA_ARRAY(arena, const struct ir_memory *, group->body->value_count),
        .posted = ARENA_ARRAY(arena, const struct ir_memory *, group->body->value_count),
        .is_waiting = is_waiting,
        .owner = ahead_create(group, &split->loop),
    };
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        sharing.owner.ids[dimension] = teams->ids[dimension];
    VEC_EACH (value, split->invariants)
        sharing.owner.values[value->id] =
            ir_get(sharing.out, teams->first_value + value->id, value->type);
    assign_tiles(&sharing);
    count_trips(&sharing);
    post_invariants(&sharing);
    (group->tile->team > 1 ? share_side_by_side : share_end_to_end)(&sharing);
    advance_inductions(&sharing);
}
