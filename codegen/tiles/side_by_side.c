/* The layout for loops of about equal length. Each work-item has a team of threads, and a row of
 * the tiles. A step has its next `team * depth` iterations, neighbours going to neighbouring
 * threads:
 *
 *     do {
 *         team:  tile[item][k] = m[row * n + first + k] * x[first + k]      for each of its k
 *         owner: sum += tile[item][k]                                       for all k, in order
 *     } while (some owner has more);
 */
#include "codegen/tiles/words.h"

/* A thread as a member of its team. */
struct member {
    struct sharing *sharing;
    struct ir_value *item, *lane, *trips;
    struct ahead ahead;
};

/* ---- Reductions ---- */

static struct ir_value *combine(struct ir_builder *out, const struct ir_value *operation,
                                struct ir_value *left, struct ir_value *right)
{
    if (operation->op == IR_BUILTIN)
        return ir_call_builtin(out, operation->builtin->id, left, right);
    return ir_binary(out, operation->op == IR_SUB ? IR_ADD : operation->op, left, right);
}

/* Where a term may count twice, the first value serves as well as an identity would. */
static void start_reductions(struct member *member)
{
    struct sharing *sharing = member->sharing;
    struct ir_builder *out = sharing->out;
    sharing->partials = out->function->variable_count;
    out->function->variable_count += sharing->split->reductions.count;
    uint32_t variable = sharing->partials;
    VEC_EACH (reduction, sharing->split->reductions) {
        enum ir_op op = reduction.operation->op;
        struct ir_value *first = loop_first(&sharing->split->loop, reduction.phi);
        bool counts_once = op == IR_ADD || op == IR_SUB || op == IR_XOR || op == IR_MUL;
        ir_set(out, variable++,
               counts_once ? ir_constant(out->function, first->type, op == IR_MUL)
                           : ahead_value(&member->ahead, first));
    }
}

/* Adds so many partial results to the variable, which lie `stride` apart. */
static void gather_partials(struct sharing *sharing, struct reduction reduction, uint32_t variable,
                            struct ir_value *first, uint32_t count, uint32_t stride)
{
    struct ir_builder *out = sharing->out;
    for (uint32_t i = 0; i < count; i++) {
        struct ir_value *partial =
            ir_load(out, sharing->tiles[reduction.phi->id],
                    group_offset(sharing->group, first, ir_int(out, i), stride));
        ir_set(out, variable,
               combine(out, reduction.operation, ir_get(out, variable, partial->type), partial));
    }
}

/* A large team first folds its results down to those of a few threads. */
static void finish_reduction(struct member *member, uint32_t number)
{
    enum { FEW = 16 };
    struct sharing *sharing = member->sharing;
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    struct reduction reduction = sharing->split->reductions.items[number];
    uint32_t items = group->tile->local[0];
    uint32_t left = group->tile->team;
    uint32_t own = sharing->partials + number;
    const struct ir_memory *partials = sharing->tiles[reduction.phi->id] =
        group_array(group, "partials", reduction.phi->type, tile_threads(group->tile));
    struct ir_value *place = group_offset(group, member->item, member->lane, items);
    ir_store(out, partials, place, ir_get(out, own, reduction.phi->type));
    group_wait(group);
    if (left > FEW) {
        struct ir_block *after =
            group_if(group, ir_binary(out, IR_LT, member->lane, ir_int(out, FEW)));
        gather_partials(sharing, reduction, own,
                        group_offset(group, place, ir_int(out, FEW), items), left / FEW - 1,
                        FEW * items);
        ir_store(out, partials, place, ir_get(out, own, reduction.phi->type));
        group_end_if(group, after);
        group_wait(group);
        left = FEW;
    }
    struct ir_block *after = group_if(group, sharing->is_waiting);
    gather_partials(sharing, reduction, sharing->teams->first_incoming + reduction.phi->id,
                    sharing->teams->owner, left, items);
    group_end_if(group, after);
}

/* ---- Steps ---- */

static struct ir_value *step_width(struct sharing *sharing)
{
    return ir_int(sharing->out, (int64_t)sharing->group->tile->team * sharing->teams->depth);
}

static uint32_t row_length(const struct sharing *sharing)
{
    return sharing->teams->tile_length / sharing->group->tile->local[0];
}

/* What a thread has of a step. */
struct portion {
    uint32_t depth; /* its iterations */
    uint32_t run;   /* how many of those are neighbours */
    bool is_masked;
};

static slots list_slots(struct member *member, struct ir_value *first, struct portion portion)
{
    struct sharing *sharing = member->sharing;
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    slots all = {0};
    for (uint32_t i = 0; i < portion.depth; i++) {
        uint32_t in_run = i % portion.run;
        struct ir_value *column =
            group_offset(group, ir_int(out, (int64_t)(i - in_run) * group->tile->team + in_run),
                         member->lane, portion.run);
        struct slot slot = {ahead_copy(&member->ahead), member->item,
                            group_offset(group, column, member->item, row_length(sharing))};
        slot.ahead.iteration = ir_exact(out, IR_ADD, first, column);
        if (portion.is_masked)
            slot.ahead.mask = ir_binary(out, IR_LT, slot.ahead.iteration, member->trips);
        VEC_PUSH(group->body->arena, all, slot);
    }
    return all;
}

/* A team's last step needs masks, and the others have code of their own without. */
static void for_slots(struct member *member, struct ir_value *first,
                      void (*work)(struct sharing *, slots))
{
    struct sharing *sharing = member->sharing;
    struct ir_builder *out = sharing->out;
    uint32_t depth = sharing->teams->depth;
    struct ir_block *after = group_if(sharing->group, ir_binary(out, IR_LT, first, member->trips));
    if (!member->ahead.is_speculative) {
        struct ir_value *end = ir_exact(out, IR_ADD, first, step_width(sharing));
        struct ir_block *last = group_if(sharing->group, ir_binary(out, IR_LE, end, member->trips));
        work(sharing, list_slots(member, first, (struct portion){depth, .run = 1}));
        ir_jump(out, after);
        out->block = last;
    }
    work(sharing, list_slots(member, first, (struct portion){depth, 1, .is_masked = true}));
    group_end_if(sharing->group, after);
}

/* An owner with more to do writes the next step's first iteration to `next`. */
static void replay_step(struct sharing *sharing, struct ir_value *first,
                        const struct ir_memory *next)
{
    struct ir_builder *out = sharing->out;
    struct ir_value *trips = ir_get(out, sharing->owned_trips, IR_INT);
    struct ir_block *after = group_if(sharing->group, ir_binary(out, IR_LT, first, trips));
    replay_iterations(
        sharing, first, step_width(sharing),
        group_offset(sharing->group, ir_int(out, 0), sharing->teams->owner, row_length(sharing)));
    struct ir_value *end = ir_exact(out, IR_ADD, first, step_width(sharing));
    ir_branch_away(out, ir_binary(out, IR_LE, ir_get(out, sharing->owned_trips, IR_INT), end),
                   after);
    ir_store(out, next, ir_int(out, 0), end);
    group_end_if(sharing->group, after);
}

/* The loop tests at its end, since drivers are most reliable with barriers that are always run. */
static void run_steps_together(struct member *member, const struct ir_memory *next)
{
    struct sharing *sharing = member->sharing;
    struct ir_builder *out = sharing->out;
    uint32_t variable = ir_new_variable(out->function);
    ir_set(out, variable, ir_int(out, 0));
    struct ir_block *step = ir_new_block(out->function);
    group_end_if(sharing->group, step);
    struct ir_value *first = ir_get(out, variable, IR_INT);
    for_slots(member, first, sharing_compute);
    group_wait(sharing->group);
    replay_step(sharing, first, next);
    group_wait(sharing->group);
    struct ir_value *wanted = ir_load(out, next, ir_int(out, 0));
    if (sharing_has_staged_stores(sharing))
        for_slots(member, first, sharing_store_staged);
    ir_set(out, variable, wanted)->name = "first";
    ir_branch_away(out, ir_binary(out, IR_GT, wanted, first), step);
}

/* Teams that share a warp would wait for each other where only some of their rows are aligned. */
static bool suits_words(const struct tile *tile)
{
    enum { WARP = 32 };
    return tile->team >= WARP && !tile->interleaves;
}

/* Runs as many whole steps as can load words, and gives the first iteration that is left. Such a
 * step is twice as deep as the others, so that a thread still has several loads under way. */
static struct ir_value *run_steps_in_words(struct member *member)
{
    struct sharing *sharing = member->sharing;
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    struct words words = words_find(group->body->arena, sharing->split);
    struct portion portion = {2 * sharing->teams->depth, .run = words.run};
    if (words.loads.count == 0 || portion.depth < portion.run || !suits_words(group->tile))
        return ir_int(out, 0);
    int64_t width = (int64_t)group->tile->team * portion.depth;
    struct ir_value *end = ir_binary(out, IR_AND, member->trips, ir_int(out, -width));
    uint32_t done = ir_new_variable(out->function);
    ir_set(out, done, ir_int(out, 0))->name = "done";
    struct ir_block *after = group_if(group, ir_binary(out, IR_GT, end, ir_int(out, 0)));
    ir_branch_away(
        out, ir_unary(out, IR_NOT, words_are_aligned(&words, ahead_copy(&member->ahead))), after);
    struct ir_loop steps = ir_begin_strided_loop(out, ir_int(out, 0), end, ir_int(out, width));
    ir_name_loop(steps, "first");
    slots all = list_slots(member, steps.counter, portion);
    words_load(&words, all);
    sharing_compute(sharing, all);
    ir_end_loop(out, steps);
    ir_set(out, done, end);
    group_end_if(group, after);
    return ir_get(out, done, IR_INT);
}

/* With nothing to replay, each team goes at its own pace. */
static void run_steps_apart(struct member *member)
{
    struct ir_builder *out = member->sharing->out;
    struct ir_value *first = run_steps_in_words(member);
    struct ir_loop steps =
        ir_begin_strided_loop(out, first, member->trips, step_width(member->sharing));
    ir_name_loop(steps, "first");
    for_slots(member, steps.counter, sharing_compute);
    ir_end_loop(out, steps);
}

static struct member place_member(struct sharing *sharing)
{
    const struct tile *tile = sharing->group->tile;
    struct ir_builder *out = sharing->out;
    struct ir_value *period = ir_int(out, tile->interleaves ? tile->local[0] : tile->team);
    struct ir_value *slow = ir_exact(out, IR_DIV, sharing->teams->owner, period);
    struct ir_value *fast = ir_exact(out, IR_REM, sharing->teams->owner, period);
    return tile->interleaves ? (struct member){sharing, fast, .lane = slow}
                             : (struct member){sharing, slow, .lane = fast};
}

void share_side_by_side(struct sharing *sharing)
{
    struct group *group = sharing->group;
    struct ir_builder *out = sharing->out;
    const struct split *split = sharing->split;
    bool replays = split->replayed.count + split->recurrences.count > 0 || sharing->leaves;
    const struct ir_memory *next = replays ? group_array(group, "next", IR_INT, 1) : NULL;
    struct ir_block *after = group_if(group, sharing->teams->is_owner);
    const struct ir_memory *trips =
        teams_post(sharing->teams, "trips", ir_get(out, sharing->owned_trips, IR_INT));
    if (next)
        ir_store(out, next, ir_int(out, 0), ir_int(out, 0));
    group_end_if(group, after);
    group_wait(group);

    struct member member = place_member(sharing);
    member.trips = ir_load(out, trips, member.item);
    member.ahead = sharing_ahead_for(sharing, member.item);
    start_reductions(&member);
    if (next)
        run_steps_together(&member, next);
    else
        run_steps_apart(&member);
    for (uint32_t i = 0; i < split->reductions.count; i++)
        finish_reduction(&member, i);
    if (split->reductions.count == 0)
        group_wait(group);
}
