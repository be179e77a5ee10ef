/* Each work-item has a team of threads. In a step, the team computes the shared part of its next
 * `team * depth` iterations, neighbouring threads taking neighbouring iterations, and leaves in a row
 * of a tile what the serial part needs. The owners then replay their rows:
 *
 *     owner: post the number of iterations, and the values from before the loop
 *     do {
 *         team:  tile[item][k] = m[row * n + first + k] * x[first + k]      for each of its k
 *         owner: sum += tile[item][k]                                       for all k, in order
 *     } while (some owner has more);
 *
 * If an iteration would leave the loop, as by a break or a failed check, its owner ignores that step
 * and all later ones. It goes on alone, in the loop as it was written. */
#include "codegen/tiles/share.h"

#include "codegen/tiles/replay.h"

enum { MOST_TRIPS = 1 << 30 };

struct sharing {
    struct teams *teams;
    const struct split *split;
    struct group *group;
    struct ir_builder *out;
    const struct ir_memory **tiles; /* see struct replay; also by the id of a reduction's phi */
    const struct ir_memory *leaves; /* for each work-item; NULL unless the loop has other exits */
    uint32_t partials;              /* the first variable, of one for each reduction */

    /* As the owner of a work-item */
    struct ahead owner;
    uint32_t owned_trips; /* a variable: how many iterations are to be shared */

    /* As a member of a team */
    struct ahead member;
    struct ir_value *item, *lane, *trips;
};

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
    enum ir_type type = value->op == IR_STORE ? ir_operand(value, 1)->type : value->type;
    return type == IR_BOOL ? IR_INT : type;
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
                     group_array(sharing->group, "tile", type,
                                 (uint64_t)sharing->group->tile->local[0] * teams->row_length));
        is_taken[i] = true;
        sharing->tiles[value->id] = teams->tiles.items[i];
    }
}

/* ---- Before the loop ---- */

/* Gives each team its owner's value of a variable. The group must wait before the result is used. */
static const struct ir_memory *post(struct sharing *sharing, const char *name,
                                    struct ir_value *value)
{
    struct group *group = sharing->group;
    const struct ir_memory *array =
        group_array(group, name ? name : "posted", value->type, group->tile->local[0]);
    group_store(group, array, sharing->teams->owner, value);
    return array;
}

static struct ir_value *is_owner(struct sharing *sharing)
{
    return ir_binary(sharing->out, IR_LT, sharing->teams->owner,
                     ir_int(sharing->out, sharing->group->tile->local[0]));
}

static void count_trips(struct sharing *sharing, struct ir_value *is_waiting)
{
    struct ir_builder *out = sharing->out;
    sharing->owned_trips = ir_new_variable(out->function);
    ir_set(out, sharing->owned_trips, ir_int(out, 0));
    struct ir_block *after = group_if(sharing->group, is_waiting);
    struct ahead first = ahead_copy(&sharing->owner);
    ir_set(out, sharing->owned_trips, ahead_trips(&first, MOST_TRIPS));
    group_end_if(sharing->group, after);
}

static void form_teams(struct sharing *sharing, struct ir_value *is_waiting)
{
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    const ir_values *invariants = &sharing->split->invariants;
    VEC_EACH (value, *invariants)
        sharing->owner.values[value->id] =
            ir_get(out, sharing->teams->first_value + value->id, value->type);
    count_trips(sharing, is_waiting);

    struct ir_block *after = group_if(group, is_owner(sharing));
    const struct ir_memory *trips = post(sharing, "trips", ir_get(out, sharing->owned_trips, IR_INT));
    VEC(const struct ir_memory *) posted = {0};
    VEC_EACH (value, *invariants)
        VEC_PUSH(group->body->arena, posted,
                 post(sharing, value->name, sharing->owner.values[value->id]));
    if (sharing->split->loop.has_other_exits)
        sharing->leaves = post(sharing, "leaves", ir_int(out, 0));
    group_end_if(group, after);
    group_wait(group);

    struct ir_value *team = ir_int(out, group->tile->team);
    sharing->item = ir_exact(out, IR_DIV, sharing->teams->owner, team);
    sharing->lane = ir_exact(out, IR_REM, sharing->teams->owner, team);
    sharing->trips = ir_load(out, trips, sharing->item);
    for (uint32_t i = 0; i < invariants->count; i++) {
        const struct ir_value *value = invariants->items[i];
        sharing->member.values[value->id] =
            group_load(group, posted.items[i], value->type, sharing->item);
    }
}

/* ---- Reductions ---- */

static struct ir_value *combine(struct ir_builder *out, const struct ir_value *operation,
                                struct ir_value *left, struct ir_value *right)
{
    if (operation->op == IR_BUILTIN)
        return ir_call_builtin(out, operation->builtin->id, left, right);
    return ir_binary(out, operation->op == IR_SUB ? IR_ADD : operation->op, left, right);
}

/* Where a term may count twice, the first value serves as well as an identity would. */
static void start_reductions(struct sharing *sharing)
{
    struct ir_builder *out = sharing->out;
    sharing->partials = out->function->variable_count;
    VEC_EACH (reduction, sharing->split->reductions) {
        enum ir_op op = reduction.operation->op;
        bool counts_once = op == IR_ADD || op == IR_SUB || op == IR_XOR || op == IR_MUL;
        ir_set(out, ir_new_variable(out->function),
               counts_once
                   ? ir_constant(out->function, reduction.phi->type, op == IR_MUL)
                   : ahead_value(&sharing->member, loop_first(&sharing->split->loop, reduction.phi)));
    }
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

static void finish_reductions(struct sharing *sharing, struct ir_value *is_waiting)
{
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    const struct split *split = sharing->split;
    for (uint32_t i = 0; i < split->reductions.count; i++) {
        const struct ir_value *phi = split->reductions.items[i].phi;
        sharing->tiles[phi->id] = group_array(group, "partials", phi->type, tile_threads(group->tile));
        ir_store(out, sharing->tiles[phi->id],
                 group_offset(group, sharing->item, sharing->lane, group->tile->local[0]),
                 ir_get(out, sharing->partials + i, phi->type));
    }
    group_wait(group);
    struct ir_block *after = group_if(group, is_waiting);
    struct ir_loop lanes = ir_begin_loop(out, ir_int(out, group->tile->team));
    VEC_EACH (reduction, split->reductions) {
        uint32_t total = sharing->teams->first_incoming + reduction.phi->id;
        struct ir_value *partial =
            ir_load(out, sharing->tiles[reduction.phi->id],
                    group_offset(group, sharing->teams->owner, lanes.counter, group->tile->local[0]));
        ir_set(out, total,
               combine(out, reduction.operation, ir_get(out, total, reduction.phi->type), partial));
    }
    ir_end_loop(out, lanes);
    group_end_if(group, after);
}

/* ---- A step ---- */

/* One of the iterations that a thread has in a step. */
struct slot {
    struct ahead ahead;
    struct ir_value *place; /* in the tiles */
};
typedef VEC(struct slot) slots;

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

static void compute_shared(struct sharing *sharing, slots all)
{
    const struct split *split = sharing->split;
    struct ir_value *leaves = ir_zero(sharing->out, IR_BOOL);
    VEC_EACH (slot, all) {
        VEC_EACH (value, split->handed_over)
            compute_early(&slot.ahead, value);
        VEC_EACH (store, split->stores) {
            ahead_reaches(&slot.ahead, store->block);
            if (split->roles[store->id] == ROLE_SHARED)
                compute_early(&slot.ahead, ir_operand(store, 1));
        }
        reduce(sharing, &slot.ahead);
        leaves = ir_binary(sharing->out, IR_OR, leaves, leaves_loop(&slot.ahead));
    }
    VEC_EACH (slot, all) {
        VEC_EACH (value, split->handed_over)
            group_store(sharing->group, sharing->tiles[value->id], slot.place,
                        slot.ahead.values[value->id]);
    }
    store_in_turn(sharing, all, ROLE_SHARED);
    if (sharing->leaves) {
        struct ir_block *after = group_if(sharing->group, leaves);
        ir_store(sharing->out, sharing->leaves, sharing->item, ir_int(sharing->out, 1));
        group_end_if(sharing->group, after);
    }
}

static void store_staged(struct sharing *sharing, slots all)
{
    store_in_turn(sharing, all, ROLE_STAGED);
}

static slots list_slots(struct sharing *sharing, struct ir_value *first, bool are_masked)
{
    struct ir_builder *out = sharing->out;
    slots all = {0};
    for (uint32_t i = 0; i < sharing->teams->depth; i++) {
        struct ir_value *column =
            group_offset(sharing->group, sharing->lane, ir_int(out, i), sharing->group->tile->team);
        struct slot slot = {
            ahead_copy(&sharing->member),
            group_offset(sharing->group, column, sharing->item, sharing->teams->row_length)};
        slot.ahead.iteration = ir_exact(out, IR_ADD, first, column);
        if (are_masked)
            slot.ahead.mask = ir_binary(out, IR_LT, slot.ahead.iteration, sharing->trips);
        VEC_PUSH(sharing->group->body->arena, all, slot);
    }
    return all;
}

static struct ir_value *step_width(struct sharing *sharing)
{
    return ir_int(sharing->out, (int64_t)sharing->group->tile->team * sharing->teams->depth);
}

/* A team's last step needs masks, and the others have code of their own without. */
static void for_slots(struct sharing *sharing, struct ir_value *first,
                      void (*work)(struct sharing *, slots))
{
    struct ir_builder *out = sharing->out;
    struct ir_block *after = group_if(sharing->group, ir_binary(out, IR_LT, first, sharing->trips));
    if (!sharing->member.is_speculative) {
        struct ir_value *end = ir_exact(out, IR_ADD, first, step_width(sharing));
        struct ir_block *last = group_if(sharing->group, ir_binary(out, IR_LE, end, sharing->trips));
        work(sharing, list_slots(sharing, first, false));
        ir_jump(out, after);
        out->block = last;
    }
    work(sharing, list_slots(sharing, first, true));
    group_end_if(sharing->group, after);
}

/* An owner with more to do writes the next step's first iteration to `next`. */
static void replay_step(struct sharing *sharing, struct ir_value *first,
                        const struct ir_memory *next)
{
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    struct ir_value *trips = ir_get(out, sharing->owned_trips, IR_INT);
    struct ir_block *after = group_if(group, ir_binary(out, IR_LT, first, trips));
    if (sharing->leaves) {
        struct ir_value *leaves = group_load(group, sharing->leaves, IR_BOOL, sharing->teams->owner);
        trips = ir_select(out, leaves, first, trips);
        ir_set(out, sharing->owned_trips, trips);
    }
    struct ir_value *left = ir_exact(out, IR_SUB, trips, first);
    const struct replay replay = {sharing->teams, sharing->split, &sharing->owner, sharing->tiles,
                                  first};
    replay_iterations(&replay, ir_binary(out, IR_MIN, left, step_width(sharing)));
    ir_branch_away(out, ir_binary(out, IR_LE, left, step_width(sharing)), after);
    ir_store(out, next, ir_int(out, 0), ir_exact(out, IR_ADD, first, step_width(sharing)));
    group_end_if(group, after);
}

/* The loop tests at its end, since drivers are most reliable with barriers that are always run. */
static void run_steps_together(struct sharing *sharing, const struct ir_memory *next)
{
    struct ir_builder *out = sharing->out;
    uint32_t variable = ir_new_variable(out->function);
    ir_set(out, variable, ir_int(out, 0));
    struct ir_block *step = ir_new_block(out->function);
    group_end_if(sharing->group, step);
    struct ir_value *first = ir_get(out, variable, IR_INT);
    for_slots(sharing, first, compute_shared);
    group_wait(sharing->group);
    replay_step(sharing, first, next);
    group_wait(sharing->group);
    struct ir_value *wanted = ir_load(out, next, ir_int(out, 0));
    bool has_staged = false;
    VEC_EACH (store, sharing->split->stores)
        has_staged |= sharing->split->roles[store->id] == ROLE_STAGED;
    if (has_staged)
        for_slots(sharing, first, store_staged);
    ir_set(out, variable, wanted)->name = "first";
    ir_branch_away(out, ir_binary(out, IR_GT, wanted, first), step);
}

/* With nothing to replay, each team goes at its own pace. */
static void run_steps_apart(struct sharing *sharing)
{
    struct ir_builder *out = sharing->out;
    struct ir_loop steps =
        ir_begin_strided_loop(out, ir_int(out, 0), sharing->trips, step_width(sharing));
    ir_name_loop(steps, "first");
    for_slots(sharing, steps.counter, compute_shared);
    ir_end_loop(out, steps);
}

static void advance_inductions(struct sharing *sharing, struct ir_value *is_waiting)
{
    struct ir_block *after = group_if(sharing->group, is_waiting);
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
    struct sharing sharing = {
        .teams = teams,
        .split = split,
        .group = group,
        .out = &group->out,
        .tiles = ARENA_ARRAY(group->body->arena, const struct ir_memory *, group->body->value_count),
        .owner = ahead_create(group, &split->loop),
        .member = ahead_create(group, &split->loop),
    };
    sharing.member.is_speculative = split->loop.has_other_exits;
    assign_tiles(&sharing);
    const struct ir_memory *next = NULL;
    if (split->replayed.count + split->recurrences.count > 0 || split->loop.has_other_exits) {
        next = group_array(group, "next", IR_INT, 1);
        struct ir_block *after =
            group_if(group, ir_binary(sharing.out, IR_EQ, teams->owner, ir_int(sharing.out, 0)));
        ir_store(sharing.out, next, ir_int(sharing.out, 0), ir_int(sharing.out, 0));
        group_end_if(group, after);
    }
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        sharing.owner.ids[dimension] = sharing.member.ids[dimension] = teams->ids[dimension];
    form_teams(&sharing, is_waiting);
    sharing.member.ids[0] = group_id(group, 0, sharing.item);
    start_reductions(&sharing);
    if (next)
        run_steps_together(&sharing, next);
    else
        run_steps_apart(&sharing);
    finish_reductions(&sharing, is_waiting);
    advance_inductions(&sharing, is_waiting);
}
